import Koa from 'koa';
import { rateLimit } from 'spillway/koa';

export function createApi(store) {
  const app = new Koa();
  app.use(rateLimit({ name: 'example', limit: 5, window: '10s', store }));
  app.use((ctx) => {
    ctx.body = { remaining: ctx.state.rateLimit.remaining };
  });
  return app.callback();
}
