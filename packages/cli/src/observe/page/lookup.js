// Finds the keys for a text that the reader types, and opens the dialog if one is plainly meant.

import { ask } from './api.js';
import { byId, element, render } from './dom.js';
import { clock } from './format.js';
import { keyButton, openKey } from './key-dialog.js';
import { showTable } from './table.js';

const form = byId('lookup');

const columnsAt = (time) => [
  {
    heading: `Key and limiter, as of ${clock(time)}`,
    kind: 'name',
    cell: (row) =>
      element(
        'span',
        'parts',
        keyButton(row),
        element('bdi', 'aside', row.limiter),
        element('span', {}, row.state),
      ),
  },
];

export function showLookup({ fleet }) {
  const names = fleet?.limiters.map(({ name }) => name) ?? [];
  render('limiter-names', ...names.map((value) => element('option', { value })));
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  render('lookup-result');
  render('lookup-matches');
  try {
    const { rows, opensDialog, whenEmpty } = await ask('find', new FormData(form));
    showTable('lookup-matches', { columns: columnsAt(Date.now()), rows, idOf: ({ id }) => id, whenEmpty });
    if (opensDialog) openKey({ ...rows[0], label: rows[0].key });
  } catch (error) {
    render('lookup-result', error.message);
  }
});
