import { request } from 'node:http';
import { text } from 'node:stream/consumers';

/** One GET, on a connection of its own unless `target` has an agent. Aborting `signal` drops the connection. */
export function get(target, headers = {}, signal = undefined) {
  return new Promise((resolve, reject) => {
    const read = (response) =>
      text(response).then((body) => ({ status: response.statusCode, headers: response.headers, body }));
    request({ host: '127.0.0.1', agent: false, ...target, headers, signal }, (response) =>
      resolve(read(response)),
    )
      .on('error', reject)
      .end();
  });
}

export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** How many responses had each status. */
export function tally(responses) {
  const counts = {};
  for (const { status } of responses) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

/** What the responses that passed said was remaining, from the most to the least. */
export function remainingOfPassed(responses) {
  return responses
    .filter(({ status }) => status === 200)
    .map(({ headers }) => Number(headers['x-ratelimit-remaining']))
    .sort((a, b) => b - a);
}
