// The key dialog's account of a key: why it is refused, and what it has left.

import { byId, element, render } from './dom.js';
import { clock } from './format.js';

function limitLine({ name, on, rule, state, remarks, isRefusing }) {
  return element(
    'p',
    isRefusing ? 'refusing' : '',
    element('b', isRefusing ? 'toned bad' : '', state),
    element(
      'small',
      {},
      element('bdi', {}, name),
      on !== undefined && element('span', {}, ' on ', element('bdi', {}, on)),
      `, ${[rule, ...remarks].join('; ')}`,
    ),
  );
}

/** `failure` is why the latest reading failed, and `readAt` is when one last did not. */
export function showUsage({ usage, readAt, failure }) {
  const { verdict = !failure && 'Reading its usage…', limits = [], notes = [] } = usage ?? {};
  const age = readAt ? `These figures are old, from ${clock(readAt)}.` : 'Its usage is not known.';
  render('key-stale', failure !== undefined && `${age} ${failure}`);
  byId('key-usage').classList.toggle('stale', failure !== undefined);
  render(
    'key-usage',
    verdict && element('p', {}, verdict),
    ...limits.map(limitLine),
    ...notes.map((note) => element('p', {}, element('small', {}, note))),
  );
}
