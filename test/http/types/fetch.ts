import { rateLimit } from 'spillway/fetch';

const limited = rateLimit({
  limit: 5,
  window: '15m',
  key: (request, { address }) => request.headers.get('x-api-key') ?? { address },
  countIf: (_request, response) => response.status === 401,
});
const GET = limited(async (_request, { params }: { params: { id: string } }) => Response.json(params.id));
await GET(new Request('http://localhost/'), { params: { id: '7' } });

// @ts-expect-error The handler keeps its arguments.
await GET(new Request('http://localhost/'), { params: {} });
// @ts-expect-error Only countIf has a response.
rateLimit({ limit: 1, window: '1s', key: (_request, response) => response.status });

const named = rateLimit({ limits: { day: { limit: 1, window: '1d', cost: () => 2 } } });
// @ts-expect-error The names in limits are known.
named.limiter.charge('ann', { typo: 1 });
export const remainingOf = ({ limits }: Awaited<ReturnType<typeof named.peek>>): number =>
  limits.day.remaining;

// A handler may return nothing, and only then may the wrapped one.
(await GET(new Request('http://localhost/'), { params: { id: '7' } })) satisfies Response;
const goOn = limited((request) => (request.method === 'GET' ? undefined : new Response('no')));
// @ts-expect-error It may be nothing.
(await goOn(new Request('http://localhost/'))) satisfies Response;
limited(() => {});
