import { Hono } from 'hono';
import { durableObjectStore, RateLimitObject as Plain } from 'spillway/cloudflare';
import { rateLimit } from 'spillway/hono';
import { checkStore } from 'spillway/store';

/** Lets a test evict the object, sweep it and look inside. */
export class RateLimitObject extends Plain {
  constructor(state) {
    super(state);
    this.state = state;
  }

  async fetch(request) {
    const { pathname } = new URL(request.url);
    const { storage } = this.state;
    if (pathname === '/') return super.fetch(request);
    if (pathname === '/evict') this.state.abort();
    if (pathname === '/sweep') await this.alarm();
    const hasTable =
      storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'spillway'").toArray().length > 0;
    const keys = hasTable
      ? storage.sql
          .exec('SELECT key FROM spillway')
          .toArray()
          .map(({ key }) => key)
      : [];
    return Response.json({ keys, alarmAt: await storage.getAlarm() });
  }
}

const calls = [];
const watched = (namespace) => ({
  idFromName: (name) => calls.push(name) && namespace.idFromName(name),
  get: (id) => namespace.get(id),
});
const limitOf = (name, window) =>
  rateLimit({
    name,
    limit: 20,
    window,
    key: (c) => c.req.query('key'),
    timeout: '20s',
    store: (c) => durableObjectStore(watched(c.env.LIMITS), { objects: 8 }),
  });

export default new Hono()
  .get('/check', async (c) => c.json(await checkStore(() => durableObjectStore(c.env.LIMITS)).catch(String)))
  .get('/calls', (c) => c.json(calls.splice(0)))
  .get('/objects/:action', async (c) => {
    const { LIMITS } = c.env;
    const ask = (name) =>
      LIMITS.get(LIMITS.idFromName(`spillway/${name}`)).fetch(
        `https://object.invalid/${c.req.param('action')}`,
      );
    const answers = await Promise.allSettled(
      [0, 1, 2, 3, 4, 5, 6, 7, 'fleet'].map(async (name) => (await ask(name)).json()),
    );
    return c.json(answers.map(({ value }) => value ?? 'failed'));
  })
  .get('/brief', limitOf('brief', '100ms'), (c) => c.text('ok'))
  .get('/', limitOf('api', '1h'), (c) => c.json(c.get('rateLimit')));
