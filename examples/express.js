import express from 'express';
import { rateLimit } from 'spillway/express';

export function createApi(store) {
  const app = express();
  app.use(rateLimit({ name: 'example', limit: 5, window: '10s', store }));
  app.get('/', (req, res) => res.json({ remaining: req.rateLimit.remaining }));
  return app;
}
