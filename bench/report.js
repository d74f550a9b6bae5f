export function percentile(values, part) {
  return Float64Array.from(values).sort()[Math.max(0, Math.ceil(part * values.length) - 1)];
}

export const median = (values) => percentile(values, 0.5);

export const whole = (value) => Math.round(value).toLocaleString('en-US');

export function duration(ms) {
  return ms >= 1 ? `${ms.toFixed(1)} ms` : `${(ms * 1000).toFixed(ms < 0.01 ? 1 : 0)} µs`;
}

export const met = (isMet) => (isMet ? 'met' : '**missed**');

/** Prints a Markdown table a row at a time, since rows take seconds. */
export function table(title, ...columns) {
  const line = (cells) => console.log(`| ${cells.join(' | ')} |`);
  let isStarted = false;
  return (...cells) => {
    if (!isStarted) {
      console.log(`\n## ${title}\n`);
      line(columns);
      line(columns.map(() => '---'));
    }
    isStarted = true;
    line(cells);
  };
}

export function checked(result) {
  if (result.stats?.degraded > 0) throw new Error('a decision was degraded, so this run does not count');
  return result;
}
