import { rateLimit } from 'spillway/fetch';

const limited = rateLimit({ concurrent: 1, hold: '1h', key: () => 'ann' });

export const stream = limited(({ url }) => {
  function start(controller) {
    controller.enqueue(new TextEncoder().encode('first'));
    if (!url.includes('endless')) controller.close();
  }
  return new Response(new ReadableStream({ start }));
});
