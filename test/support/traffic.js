/** A seeded stand-in for Math.random: a linear congruential generator. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

/** An index below `keys`, where the nth comes about 1/n as often as the first. */
export function longTailed(random, keys) {
  return Math.floor((keys + 1) ** random()) - 1;
}
