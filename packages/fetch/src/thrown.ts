import { isResponse } from '@spillway/core/http';

/** Next.js's `redirect()`, `notFound()`, `unauthorized()` and `forbidden()` put their status in an error's `digest`. */
const NEXT_DIGEST = /^NEXT_(?:REDIRECT;.*|HTTP_ERROR_FALLBACK);(\d{3});?$/s;

function statusOf(thrown: unknown): unknown {
  const { digest, status } = (thrown ?? {}) as { digest?: unknown; status?: unknown };
  if (typeof digest === 'string') return Number(NEXT_DIGEST.exec(digest)?.[1]);
  // SvelteKit throws plain objects. An error's `status` is more likely that of a call which failed.
  return thrown instanceof Error ? undefined : status;
}

/** What the client will get from a handler that threw. Several frameworks answer by throwing; the rest is a 500. */
export function responseFor(thrown: unknown): Response {
  if (isResponse(thrown) && !(thrown instanceof Error)) return thrown;
  const status = statusOf(thrown);
  const isStatus = typeof status === 'number' && status >= 200 && status <= 599;
  return new Response(null, { status: isStatus ? status : 500 });
}
