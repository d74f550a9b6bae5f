import { worstWindow } from '../support/spans.js';
import { longTailed } from '../support/traffic.js';
import { World } from './world';

/**
 * Sends `demand` times the limit to a fleet for `windows` windows, and measures the hottest key.
 * The policy is 'deny', so whatever is admitted was admitted by the strategy.
 *
 * - `skew`: the part of the traffic that goes to one instance.
 * - `keys`: more than 1 makes the traffic long-tailed.
 * - `flood`: each window's demand comes in its first millisecond.
 * - `warm`: the fleet has met before the traffic starts.
 * - `churn`: how often in a window an instance crashes or leaves, and another joins.
 */
export async function simulate(scenario) {
  const { strategy, limit = 10_000, windowMs = 1000, instances = 5, demand = 3, windows = 6 } = scenario;
  const { skew = 0, keys = 1, flood = false, warm = false, churn = 0, mostCost = 1, algorithm } = scenario;
  const world = new World(scenario);
  const { random } = world;
  const options = { limit, window: `${windowMs}ms`, strategy, algorithm, onStoreFailure: 'deny' };
  const fleet = Array.from({ length: instances }, () => world.limiter(options));
  if (warm) {
    for (const limiter of fleet) void limiter.peek('hello');
    await world.run(1000);
  }

  const [callsBefore, placesBefore] = [world.calls, warm ? world.places.length : 0];
  const admissions = [];
  const total = { decisions: 0, refused: 0, waited: 0, degraded: 0, replaced: 0 };
  function request() {
    const from = world.now;
    const key = longTailed(random, keys);
    const cost = 1 + Math.floor(random() * mostCost);
    const isSkewed = skew > 0 && instances > 1;
    const index = isSkewed
      ? random() < skew
        ? 0
        : 1 + Math.floor(random() * (instances - 1))
      : Math.floor(random() * instances);
    fleet[index].consume(`k${key}`, { cost }).then(({ allowed, degraded }) => {
      total.decisions++;
      if (!allowed) total.refused++;
      if (degraded) total.degraded++;
      if (world.now > from) total.waited++;
      if (allowed && key === 0) admissions.push([Math.floor(from), Math.floor(world.now), cost]);
    });
  }

  const perWindow = (limit * demand) / ((1 + mostCost) / 2);
  for (let elapsed = 0, sent = 0; elapsed < windows * windowMs; elapsed++) {
    if (random() < churn / windowMs) {
      const index = Math.floor(random() * instances);
      if (random() < 0.5) fleet[index].crash();
      else void fleet[index].close();
      fleet[index] = world.limiter(options);
      total.replaced++;
    }
    const due = perWindow * (flood ? Math.floor(elapsed / windowMs) + 1 : (elapsed + 1) / windowMs);
    for (; sent < due; sent++) request();
    await world.run(1);
  }
  const calls = world.calls - callsBefore;
  await world.run(1000);

  const permits = admissions.reduce((sum, [, , cost]) => sum + cost, 0);
  return {
    ...total,
    places: world.places.slice(placesBefore),
    peak: worstWindow(admissions, windowMs),
    used: permits / (limit * windows),
    callsPer100: (100 * calls) / total.decisions,
  };
}
