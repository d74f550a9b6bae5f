// The instances, and the times that they spent without the store.

import { badge, element } from './dom.js';
import { clock, seconds } from './format.js';
import { numberColumn, STORE_COLUMNS, showTable } from './table.js';

const INSTANCE_COLUMNS = [
  {
    heading: 'Host and process',
    kind: 'name',
    cell: ({ id, hostname, pid }) =>
      element(
        'span',
        'parts',
        element('bdi', {}, hostname ?? id),
        pid !== null && element('span', 'aside', `pid ${pid}`),
      ),
  },
  { heading: 'State', kind: 'live', cell: ({ state }) => badge(state, state) },
  { heading: 'Seen', kind: 'number wide', cell: ({ ageMs }) => `${seconds(ageMs)} ago` },
  numberColumn('Allowed/s', ({ perSecond }) => perSecond.allowed),
  numberColumn('Refused/s', ({ perSecond }) => perSecond.refused, 'wide'),
  ...STORE_COLUMNS,
];

const OUTAGE_COLUMNS = [
  {
    heading: 'From',
    kind: 'name',
    cell: ({ from }) => `${new Date(from).toLocaleDateString('sv')} ${clock(from)}`,
  },
  {
    heading: 'Lasted',
    kind: 'number',
    cell: ({ from, to }) => (to === null ? 'ongoing' : seconds(to - from)),
  },
  numberColumn('Instances', ({ instances }) => instances.length),
];

export function showInstances({ fleet, isStale }) {
  showTable('instances', {
    columns: INSTANCE_COLUMNS,
    rows: fleet?.instances,
    idOf: ({ id }) => id,
    whenEmpty: 'None yet.',
    isStale,
  });
  showTable('outages', {
    columns: OUTAGE_COLUMNS,
    rows: fleet?.outages.toReversed(),
    idOf: ({ from }) => from,
    whenEmpty: 'No instance reports having lost the store.',
    isStale,
  });
}
