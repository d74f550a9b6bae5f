import { rateLimit } from 'spillway/fetch';

/** Allows two responses of 400 or more. */
export const limitFailures = (handler) =>
  rateLimit({ limit: 2, window: '1h', key: () => 'ann', countIf: (_request, { status }) => status >= 400 })(
    handler,
  );
