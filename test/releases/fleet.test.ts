// During a deploy, some instances run the release and some run this version.
import * as spillway from 'spillway';
import { redisStore } from 'spillway/redis';
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { allowed, burst, keysOf } from '../faults/rig.js';
import { clusterClient, expectExact, plainClient, usageKeys } from '../hosts/support.js';
import { until } from '../support/processes.js';
import { startCluster, startRedis } from '../support/redis.js';
import { loadRelease, RELEASES } from '../support/release.js';

const ALGORITHMS = ['sliding-log', 'sliding-window', 'token-bucket', 'fixed-window'];
const CURRENT = { ...spillway, redisStore };
const [redis, cluster] = await Promise.all([startRedis(), startCluster()]);
afterAll(() => Promise.all([redis.stop(), cluster.stop()]));

const SERVERS = [
  ['one Redis', [redis], () => plainClient(redis)],
  ['a Cluster', cluster.nodes, () => clusterClient(cluster)],
];

for (const version of Object.keys(RELEASES)) {
  const release = loadRelease(version);
  describe.skipIf(!release).each(SERVERS)(`${version} on %s`, (_, ...server) =>
    compareWith(version, release, ...server),
  );
}

function compareWith(releaseName, release, servers, connect) {
  const directions = [
    ['from the release', release, CURRENT],
    ['to the release', CURRENT, release],
  ];

  const flush = () => Promise.all(servers.map((server) => server.cli('flushall')));
  beforeEach(flush);

  /** The window is long, so that no test meets its end. */
  function instanceOf(version, options = {}, storeOptions = {}) {
    const log = [];
    const limiter = version.createLimiter({
      name: 'api',
      ...(options.limits ? {} : { limit: 5, window: '366d' }),
      store: version.redisStore(connect(), storeOptions),
      timeout: '10s',
      logger: { warn: (line) => log.push(line), error: (line) => log.push(line) },
      ...options,
    });
    onTestFinished(() => limiter.close({ maxWait: '0s' }));
    return Object.assign(limiter, { log });
  }

  test('counts are stored under the names that the release gave them', async () => {
    const odd = ['{a}', 'a}{b', '@a', '#a', '\\a', 'é 한', 'x'.repeat(101), 7, { address: '2001:db8::1' }];
    const keys = [...keysOf(100), ...odd];
    const limits = {
      'a b': { limit: 5, window: '1h' },
      site: { limit: 500, window: '1h', key: () => 'all' },
    };
    const namesBy = async (version) => {
      await flush();
      for (const limiter of [
        instanceOf(version),
        instanceOf(version, { name: 'a:b/c', limits }, { prefix: 'app' }),
      ]) {
        await Promise.all(keys.map((key) => limiter.consume(key)));
      }
      const lists = await Promise.all(servers.map((server) => server.cli('keys', '*')));
      // After the prefix, `#` starts the name of a key that holds no count.
      return lists
        .flatMap((list) => list.split('\n'))
        .filter((name) => /^[^:]+:[^#]/.test(name))
        .sort();
    };
    const released = await namesBy(release);
    expect(released).toHaveLength(2 * keys.length + 1);
    expect(await namesBy(CURRENT)).toEqual(released);
  });

  describe.each(ALGORITHMS)('%s', (algorithm) => {
    test('a fleet half on the release counts exactly', async () => {
      await expectExact(
        [release, CURRENT, release, CURRENT].map((version) => instanceOf(version, { algorithm })),
      );
      expect(await usageKeys(...servers)).toHaveLength(20);
    });

    test.each(directions)('refunds, blocks and resets cross %s', async (_, from, to) => {
      const [actor, other] = [from, to].map((version) => instanceOf(version, { algorithm }));

      const charge = await actor.consume('refunded', { cost: 3 });
      await other.consume('refunded');
      await actor.refund(charge);
      expect(allowed(await burst(other, 'refunded', 8))).toBe(4);

      await other.consume('blocked');
      await actor.block('blocked', '1h');
      const refusal = await other.consume('blocked');
      expect(refusal).toMatchObject({ allowed: false, degraded: false });
      expect(refusal.retryAfterMs).toBeGreaterThan(3_500_000);

      await other.consume('reset', { cost: 4 });
      await actor.reset('reset');
      expect(allowed(await burst(other, 'reset', 8))).toBe(5);
      expect((await actor.consume('reset')).allowed).toBe(false);
      expect([...actor.log, ...other.log]).toEqual([]);
    });
  });

  // 0.1.0 lists no lifting, so the block that this version listed stays.
  test.each(directions.slice(releaseName === '0.1.0' ? 1 : 0))(
    'a reset %s lifts a block that the other version made',
    async (_, from, to) => {
      const [lifter, blocker] = [from, to].map((version) => instanceOf(version));
      await blocker.block('a', '1h');
      for (const limiter of [lifter, blocker]) expect((await limiter.consume('a')).allowed).toBe(false);
      await lifter.reset('a');
      // An instance remembers a refusal for a moment.
      await until('the reset to arrive', async () => (await blocker.consume('a')).allowed);
      expect(allowed(await burst(lifter, 'a', 8))).toBe(4);
    },
  );

  test('under split(), each version counts the other in the fleet', async () => {
    const fleet = [release, CURRENT].map((version) =>
      instanceOf(version, { limit: 10, strategy: version.split() }),
    );
    let round = 0;
    await until('each instance to take half', async () => {
      const key = `key-${round++}`;
      const shares = await Promise.all(fleet.map(async (limiter) => allowed(await burst(limiter, key, 12))));
      return shares.every((share) => share === 5);
    });
    expect(fleet.flatMap(({ log }) => log)).toEqual([]);
  });
}
