/** Passes each command that a store gives an ioredis client to `handle`, with a function that sends one. */
export function interceptCalls(client, handle) {
  for (const method of ['call', 'callBuffer']) {
    const send = client[method].bind(client);
    client[method] = (command, args) => handle(command, args, send);
  }
  return client;
}
