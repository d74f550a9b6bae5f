/** Passes each command that a store gives an ioredis client to `handle`, with a function that sends one. */
export function interceptCalls(client, handle) {
  const [sendText, sendBytes] = [client.call.bind(client), client.callBuffer.bind(client)];
  client.call = (command, args) => handle(command, args, sendText);
  for (const command of ['eval', 'evalsha'])
    client[`${command}Buffer`] = (args) => handle(command, args, sendBytes);
  return client;
}
