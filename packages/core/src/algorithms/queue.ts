// A queue of pairs of whole numbers. In Redis, packages/redis/script/queue.ts takes this file's place and
// works on the stored bytes, so that a hit never decodes a whole log. Each function may use up its queue.

export type Queue = number[];

/** The only empty queue, so compare with it. It is never written to. */
export const EMPTY: Queue = [];

export function pushPair(queue: Queue, first: number, second: number): Queue {
  if (queue === EMPTY) return [first, second];
  queue.push(first, second);
  return queue;
}

export function dropPair(queue: Queue): Queue {
  if (queue.length === 2) return EMPTY;
  queue.shift();
  queue.shift();
  return queue;
}

export function peekFirst(queue: Queue): number {
  return queue[0];
}

export function peekSecond(queue: Queue): number {
  return queue[1];
}

export function numbersOf(queue: Queue): readonly number[] {
  return queue;
}
