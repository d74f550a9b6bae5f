// The two charts in docs/, as SVG.
const [WIDTH, INK, FAINT, GOOD, BAD] = [760, '#1f2933', '#d5dbe1', '#1f77b4', '#c8462f'];

const text = (x, y, content, anchor = 'start', fill = INK) =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" text-anchor="${anchor}" fill="${fill}">${content.replaceAll('`', '')}</text>`;
const line = (x1, y1, x2, y2, stroke = FAINT, width = 1) =>
  `<path d="M${x1.toFixed(1)} ${y1.toFixed(1)}L${x2.toFixed(1)} ${y2.toFixed(1)}" stroke="${stroke}" stroke-width="${width}"/>`;
const logScale = (least, most, from, to) => (value) =>
  from + ((to - from) * Math.log(value / least)) / Math.log(most / least);

function svg(height, title, parts) {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="13">
<title>${title}</title>
<rect width="100%" height="100%" fill="#fff"/>
${[text(WIDTH / 2, 22, title, 'middle'), ...parts].join('\n')}
</svg>
`;
}

export function speedChart(ratios) {
  const x = logScale(0.4, 64, 270, WIDTH - 50);
  const bottom = 44 + ratios.length * 26;
  const grid = [0.5, 1, 2, 4, 8, 16, 32].flatMap((times) => [
    line(x(times), 38, x(times), bottom, times === 1 ? INK : FAINT),
    text(x(times), bottom + 18, `${times}×`, 'middle'),
  ]);
  const bars = ratios.flatMap(({ name, times, target }, index) => {
    const y = 54 + index * 26;
    return [
      text(260, y + 4, name, 'end'),
      line(x(1), y, x(times), y, times < (target ?? 1) ? BAD : GOOD, 16),
      target ? line(x(target), y - 11, x(target), y + 11, INK, 2) : '',
      text(x(Math.max(times, target ?? 1, 1)) + 6, y + 4, `${times.toFixed(1)}×`),
    ];
  });
  return svg(
    bottom + 30,
    'Decisions a second against the fastest peer. A tick is the target; red falls short.',
    [...grid, ...bars],
  );
}

export function tradeOffChart(rows) {
  const [top, bottom] = [50, 330];
  const stepMs = Math.ceil((Math.max(...rows.map(({ meanMs }) => meanMs)) * 1.1) / 6 / 0.05) * 0.05;
  const x = (ms) => 70 + ((WIDTH - 100) * ms) / (6 * stepMs);
  const y = logScale(0.7, 6, bottom, top);
  const grid = [
    ...[0, 1, 2, 3, 4, 5, 6].flatMap((step) => [
      line(x(step * stepMs), top, x(step * stepMs), bottom),
      text(x(step * stepMs), bottom + 18, `${Math.round(step * stepMs * 1000)} µs`, 'middle'),
    ]),
    ...[1, 2, 3, 5].flatMap((times) => [
      line(70, y(times), WIDTH - 30, y(times), times === 1 ? INK : FAINT),
      text(62, y(times) + 4, `${times}×`, 'end'),
    ]),
    text(WIDTH / 2, bottom + 42, 'mean time to a decision', 'middle'),
  ];
  // Points crowd at 1×, so a label goes below when a close neighbour lies above.
  const points = rows.flatMap(({ name, worst, meanMs }) => {
    const isBelow = rows.some(
      (it) => Math.abs(x(it.meanMs) - x(meanMs)) < 60 && it.worst > worst && it.worst < worst * 1.2,
    );
    return [
      `<circle cx="${x(meanMs).toFixed(1)}" cy="${y(worst).toFixed(1)}" r="6" fill="${worst > 1.5 ? BAD : GOOD}"/>`,
      text(x(meanMs), y(worst) + (isBelow ? 22 : -12), name, 'middle'),
    ];
  });
  return svg(bottom + 56, 'Worst window, as a multiple of the limit, against latency', [...grid, ...points]);
}
