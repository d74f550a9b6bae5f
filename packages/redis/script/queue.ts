// Takes the place of packages/core/src/algorithms/queue.ts. The numbers are MessagePack, end to end, after
// HEAD_BYTES that mean nothing. So a stored value serves as its own queue, and is copied only if that changes.

export type Queue = string;

export const EMPTY: Queue = '';
export const HEAD_BYTES = 44;
const NO_HEAD = '--------------------------------------------';

export function pushPair(queue: Queue, first: number, second: number): Queue {
  return (queue === EMPTY ? NO_HEAD : queue) + cmsgpack.pack(first, second);
}

export function dropPair(queue: Queue): Queue {
  const [rest] = cmsgpack.unpack_limit(queue, 2, HEAD_BYTES);
  return rest < 0 ? EMPTY : string.sub(queue, rest - HEAD_BYTES + 1);
}

export function peekFirst(queue: Queue): number {
  const [, first] = cmsgpack.unpack_limit(queue, 1, HEAD_BYTES);
  return first;
}

export function withFirst(queue: Queue, first: number): Queue {
  const [rest, held] = cmsgpack.unpack_limit(queue, 1, HEAD_BYTES);
  return held === first ? queue : NO_HEAD + cmsgpack.pack(first) + string.sub(queue, rest + 1);
}

export function peekSecond(queue: Queue): number {
  const [, , second] = cmsgpack.unpack_limit(queue, 2, HEAD_BYTES);
  return second;
}

export function numbersOf(queue: Queue): readonly number[] {
  return [...cmsgpack.unpack(string.sub(queue, HEAD_BYTES + 1))];
}
