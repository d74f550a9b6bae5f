const listeners = /* @__PURE__ */ new WeakMap<object, { calls: Set<() => void>; fire(): void }>();

/**
 * Has `call` hear of an emitter's one event, and returns what cancels that. All the calls share a listener, since a
 * signal searches its listeners at each new one, and Node warns of more than ten.
 */
export function shareListener(
  emitter: object,
  call: () => void,
  add: (listener: () => void) => void,
  remove: (listener: () => void) => void,
): () => void {
  const calls = listeners.get(emitter)?.calls ?? new Set();
  // The last in line leaves first, so that nobody moves up only to leave.
  const listener = listeners.get(emitter) ?? {
    calls,
    fire: () => [...calls].reverse().map((each) => each()),
  };
  listeners.set(emitter, listener);
  if (calls.add(call).size === 1) add(listener.fire);
  return () => {
    if (calls.delete(call) && calls.size === 0) remove(listener.fire);
  };
}

/** Calls `call` when the signal aborts, and returns what cancels that. */
export function onAbort(signal: AbortSignal, call: () => void): () => void {
  return shareListener(
    signal,
    call,
    (listener) => signal.addEventListener('abort', listener),
    (listener) => signal.removeEventListener('abort', listener),
  );
}
