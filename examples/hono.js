import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { rateLimit } from 'spillway/hono';

export function createApi(store) {
  const app = new Hono();
  app.use(rateLimit({ name: 'example', limit: 5, window: '10s', store }));
  app.get('/', (c) => c.json({ remaining: c.get('rateLimit').remaining }));
  return getRequestListener(app.fetch);
}
