// A block leaves a long expiry behind, which neither version may take for a longer window's.
import { Redis } from 'ioredis';
import * as spillway from 'spillway';
import { redisStore } from 'spillway/redis';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { startRedis } from '../support/redis.js';
import { loadRelease, RELEASES } from '../support/release.js';

const NAMES = ['release', 'current'];
const ALGORITHMS = ['sliding-log', 'sliding-window', 'token-bucket', 'fixed-window'];
const redis = await startRedis();
afterAll(() => redis.stop());

describe.each(Object.keys(RELEASES).flatMap((release) => ALGORITHMS.map((it) => [release, it])))(
  '%s, %s',
  (release, algorithm) => {
    const versions = { release: loadRelease(release), current: { ...spillway, redisStore } };
    // 0.1.0 lists no lifting, so the block that this version listed stays.
    const roles = NAMES.flatMap((blocker) => NAMES.map((lifter) => [blocker, lifter]));
    test
      .skipIf(!versions.release)
      .each(roles.filter((it) => release !== '0.1.0' || `${it}` !== 'current,release'))(
      'a fleet half on the release counts exactly after the %s blocks and the %s lifts it',
      async (blocker, lifter) => {
        const fleet = {};
        for (const [name, version] of Object.entries(versions)) {
          const client = new Redis(redis.url);
          const store = version.redisStore(client, {
            prefix: `${release}-${algorithm}-${blocker}-${lifter}`,
          });
          fleet[name] = version.createLimiter({
            name: 'api',
            algorithm,
            limit: 100,
            window: '90d',
            store,
            timeout: '10s',
          });
          onTestFinished(() => fleet[name].close().then(() => client.disconnect()));
        }
        for (const name of NAMES) await fleet[name].consume('k', { cost: 5 });
        await fleet[blocker].block('k', '366d');
        expect((await fleet[lifter].consume('k')).allowed).toBe(false);
        await fleet[lifter].block('k', '0s');
        for (let i = 0; i < 90; i++)
          expect(await fleet[NAMES[i % 2]].consume('k')).toMatchObject({ allowed: true, remaining: 89 - i });
        for (const name of NAMES) expect((await fleet[name].consume('k')).allowed).toBe(false);
      },
    );
  },
);
