/**
 * The most permits admitted in any span of `windowMs`. Each admission is `[from, to, permits]`: whole
 * milliseconds between which it was decided. It counts for the spans that surely hold it.
 */
export function worstWindow(admissions, windowMs) {
  const changes = new Map();
  for (const [from, to, permits] of admissions) {
    const firstSpan = to - windowMs + 1;
    if (firstSpan > from) continue;
    changes.set(firstSpan, (changes.get(firstSpan) ?? 0) + permits);
    changes.set(from + 1, (changes.get(from + 1) ?? 0) - permits);
  }
  let held = 0;
  let worst = 0;
  for (const time of Float64Array.from(changes.keys()).sort()) {
    held += changes.get(time);
    worst = Math.max(worst, held);
  }
  return worst;
}
