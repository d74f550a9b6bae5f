import type { IncomingMessage, ServerResponse } from 'node:http';
import { createHttpLimiter } from 'spillway/http';

declare const req: IncomingMessage;
declare const res: ServerResponse;

const plain = createHttpLimiter({ limit: 1, window: '1s' });
await plain.check(req);
await plain.check(req, res);

await createHttpLimiter({ limit: 1, window: '1s', key: (_req, { address }) => address }).check(req);

const judged = createHttpLimiter({
  limit: 1,
  window: '1s',
  countIf: (_req: IncomingMessage, res: ServerResponse) => res.statusCode === 401,
});
await judged.check(req, res);
// @ts-expect-error The response is Node's.
await plain.check(req, new Response());
