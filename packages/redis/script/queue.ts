// Takes the place of packages/core/src/algorithms/queue.ts: the numbers as MessagePack, end to end.

export type Queue = string;

export const EMPTY: Queue = '';

export function pushPair(queue: Queue, first: number, second: number): Queue {
  return queue + cmsgpack.pack(first, second);
}

export function dropPair(queue: Queue): Queue {
  const [rest] = cmsgpack.unpack_limit(queue, 2);
  return rest < 0 ? EMPTY : string.sub(queue, rest + 1);
}

export function peekFirst(queue: Queue): number {
  const [, first] = cmsgpack.unpack_limit(queue, 1);
  return first;
}

export function peekSecond(queue: Queue): number {
  const [, , second] = cmsgpack.unpack_limit(queue, 2);
  return second;
}

export function numbersOf(queue: Queue): readonly number[] {
  return [...cmsgpack.unpack(queue)];
}
