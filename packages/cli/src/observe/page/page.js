// Fetches the data, and hands it to each panel.

import { showAdvice } from './advice.js';
import { ask } from './api.js';
import { showCharts } from './charts.js';
import { showControls } from './controls.js';
import { showFigures } from './figures.js';
import { showHealth } from './health.js';
import { showInstances } from './instances.js';
import { refreshKeyDialog } from './key-dialog.js';
import { showKeys } from './keys.js';
import { onLimiterChoice, showLimiters } from './limiters.js';
import { showLookup } from './lookup.js';

const RETRY_MS = 2000;
const STARTING_MS = 200;

/**
 * A panel is a function of the view. `data` is the command's latest answer, if it gave one. `fleet` is the last
 * snapshot that had figures; when that is not the latest, `isStale` is true, and only its names may be shown.
 */
const PANELS = [
  showHealth,
  showFigures,
  showAdvice,
  showLimiters,
  showCharts,
  showLookup,
  showKeys,
  showControls,
  showInstances,
  refreshKeyDialog,
];

let view = { isStale: true };

function draw() {
  for (const show of PANELS) show(view);
}

function hasFigures({ isWaiting, instances }) {
  return !isWaiting || instances.some(({ state }) => state === 'busy' || state === 'degraded');
}

async function refresh() {
  const data = await ask('data').catch(() => undefined);
  setTimeout(refresh, data?.history.length === 0 ? STARTING_MS : (data?.refreshMs ?? RETRY_MS));
  const isStale = !data?.snapshot || !hasFigures(data.snapshot);
  view = { data, fleet: isStale ? view.fleet : data.snapshot, isStale };
  draw();
}

onLimiterChoice(draw);
refresh();
