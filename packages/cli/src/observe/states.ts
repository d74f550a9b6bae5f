import type { Report } from './published';

/** An instance is in the first of these that any of its limiters is in. */
export const STATES = ['degraded', 'silent', 'busy', 'idle', 'closed'] as const;
const USUAL_EVERY_MS = 2000;
const SLACK_MS = 1000;

export type State = (typeof STATES)[number];

/** How long a busy instance may say nothing: two missed summaries, and some slack. */
export function silentAfterMs({ everyMs = USUAL_EVERY_MS }: Report): number {
  return 2 * everyMs + SLACK_MS;
}

/** An instance that goes idle says so in one more summary. One that does not has lost the store, or has ended. */
export function stateOf(report: Report): State {
  const { closed, isolated, recent, stats, ageMs } = report;
  if (closed) return 'closed';
  if (recent.allowed + recent.refused + recent.shed === 0 && !stats.store.isDown) return 'idle';
  if (ageMs > silentAfterMs(report)) return isolated ? 'idle' : 'silent';
  return stats.store.isDown || recent.degraded > 0 ? 'degraded' : 'busy';
}

export function isActive(state: State): boolean {
  return state === 'busy' || state === 'degraded';
}

/** Whether a report tells what is happening now. The first after an idle time covers no period. */
export function hasRate(report: Report): boolean {
  return isActive(stateOf(report)) && report.recent.ms > 0;
}
