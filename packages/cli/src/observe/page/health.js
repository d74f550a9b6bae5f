// The badge in the header, and the notices under it.

import { byId, element, render } from './dom.js';
import { clock } from './format.js';

function healthOf(data) {
  if (!data) return ['Disconnected', 'bad', ['The spillway dashboard command is not answering.']];
  const { snapshot, failure } = data;
  if (failure) return [failure.title, 'bad', [failure.text.replace(/^spillway: c/, 'C')]];
  if (!snapshot) return ['Connecting', '', []];
  const { isWaiting, whyEmpty, warnings } = snapshot;
  if (isWaiting) return ['Waiting for instances', 'warn', warnings];
  if (whyEmpty) return ['No limiters', '', [...warnings, whyEmpty]];
  return warnings.length > 0 ? ['Needs a look', 'warn', warnings] : ['Live', 'good', []];
}

export function showHealth({ data, fleet, isStale }) {
  const [status, tone, notices] = healthOf(data);
  const age = isStale && fleet?.limiters.length > 0 && ` The names below are those of ${clock(fleet.at)}.`;
  byId('status').className = `badge ${tone}`;
  render('status', status);
  render('notices', ...notices.map((text, i) => element('p', `notice ${tone}`, text, i === 0 && age)));
  document.title = status === 'Live' ? 'Spillway' : `${status} · Spillway`;
  if (data) render('store', data.store, data.name !== undefined && `, only ${data.name}`);
}
