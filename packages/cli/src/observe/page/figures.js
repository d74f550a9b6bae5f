import { element, render } from './dom.js';
import { number } from './format.js';

export function showFigures({ fleet, isStale }) {
  const { perSecond, totals, latencyMs, instances } = isStale ? {} : fleet;
  const figure = (label, value, tone, detail) =>
    element(
      'div',
      `figure ${value ? tone : ''}`,
      element('dt', {}, label),
      element(
        'dd',
        {},
        element('b', {}, number(value)),
        element('small', {}, isStale ? 'not known' : detail),
      ),
    );
  const rate = (label, name, tone) =>
    figure(`${label} a second`, perSecond?.[name], tone, `${number(totals?.[name])} in all`);
  const count = (...states) => instances?.filter(({ state }) => states.includes(state)).length;
  const unwell = count('degraded', 'silent');
  render(
    'figures',
    rate('Allowed', 'allowed', 'good'),
    rate('Refused', 'refused', 'bad'),
    rate('Degraded', 'degraded', 'warn'),
    totals?.shed > 0 && rate('Shed', 'shed', 'bad'),
    rate('Store calls', 'calls', 'store'),
    figure(
      'Store p99, ms',
      latencyMs?.p99,
      'store',
      latencyMs ? `median ${number(latencyMs.p50)}` : 'no calls',
    ),
    figure(
      'Busy instances',
      count('busy'),
      '',
      unwell ? `${unwell} degraded or silent` : `${count('idle')} idle`,
    ),
  );
}
