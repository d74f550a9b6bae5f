import { NextResponse } from 'next/server';
import { rateLimit } from 'spillway/fetch';

const limited = (options, handler = () => NextResponse.next()) =>
  rateLimit({ key: () => 'ann', ...options })(handler);
const TWO = { limit: 2, window: '1h' };
const SLOT = { concurrent: 1, hold: '1h' };

const HANDLERS = {
  '/nothing': limited(SLOT, () => {}),
  '/rate': limited(TWO),
  '/count-if': limited({ ...TWO, countIf: (_request, response) => response.status === 401 }),
  '/concurrent': limited(SLOT),
  '/rewrite': limited(SLOT, (request) => NextResponse.rewrite(new URL('/other', request.url))),
  '/shadow': limited({ ...SLOT, shadow: true }),
};

export const proxy = (request, event) => HANDLERS[request.nextUrl.pathname]?.(request, event);
