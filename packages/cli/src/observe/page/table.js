import { badge, element, render } from './dom.js';
import { NONE, number } from './format.js';

const MOST_ROWS = 200;

/** A column of figures. `sortBy` matters only in a table that is given an order. */
export function numberColumn(heading, sortBy, kind = '') {
  return { heading, kind: `number ${kind}`, sortBy, cell: (row) => number(sortBy(row)) };
}

/** What a limiter or an instance asks of the store. */
export const STORE_COLUMNS = [
  numberColumn('Calls/s', ({ perSecond }) => perSecond.calls, 'wide'),
  numberColumn('p99, ms', ({ latencyMs }) => latencyMs?.p99, 'wide'),
];

export function wouldRefuseBadge(count) {
  return badge(`would refuse ${number(count)}`, 'warn');
}

function headingOf(column, order) {
  const { heading, kind, sortBy } = column;
  const content =
    order && sortBy ? element('button', { type: 'button', 'data-sort': heading }, heading) : heading;
  return element(
    'th',
    { class: kind, scope: 'col', 'aria-sort': order?.column === column && order.direction },
    content,
  );
}

/**
 * A column has a `heading`, a `cell(row)` and a `kind`, which is its class: `name` takes the spare width, `wide`
 * is left out on a phone, and `number` and `live` are blanked when the rows are stale. `idOf(row)` tells rows apart.
 */
export function showTable(id, { columns, rows, idOf, whenEmpty, isStale, order }) {
  if (!rows?.length)
    return render(id, element('p', 'empty', isStale ? 'Not known at the moment.' : whenEmpty));
  const cellOf = ({ kind = '', cell }, row) =>
    element('td', kind, isStale && /number|live/.test(kind) ? NONE : cell(row));
  const rowOf = (row) =>
    element('tr', { 'data-row': idOf(row) }, ...columns.map((column) => cellOf(column, row)));
  render(
    id,
    element(
      'table',
      {},
      element('thead', {}, element('tr', {}, ...columns.map((column) => headingOf(column, order)))),
      element('tbody', {}, ...rows.slice(0, MOST_ROWS).map(rowOf)),
    ),
    rows.length > MOST_ROWS && element('p', 'empty', `And ${number(rows.length - MOST_ROWS)} more.`),
  );
}
