// Advice is folded to its most urgent line, however much of it there is.

import { badge, byId, element, render } from './dom.js';
import { keyButton } from './key-dialog.js';

const isFlood = ({ kind }) => kind === 'flood';

export function showAdvice({ fleet, isStale }) {
  const pieces = (isStale ? [] : fleet.limiters)
    .flatMap(({ name, advice }) => (advice ? [{ ...advice, limiter: name }] : []))
    .sort((a, b) => isFlood(b) - isFlood(a));
  byId('advice').hidden = pieces.length === 0;
  if (pieces.length === 0) return;
  render(
    'advice-summary',
    badge(pieces.length > 1 ? `Advice: ${pieces.length}` : 'Advice', isFlood(pieces[0]) ? 'bad' : 'good'),
    element('span', 'preview', pieces[0].text),
  );
  const item = (piece) =>
    element(
      'li',
      { 'data-row': piece.limiter },
      element('span', {}, piece.text),
      isFlood(piece) && keyButton({ ...piece, verb: 'block' }, 'Act on it'),
    );
  render('advice-list', ...pieces.map(item));
}
