type Method = (...args: unknown[]) => unknown;

/** Calls `run` just before the first call of one of an object's methods. Returns a function that cancels. */
export function beforeCall(target: object, methods: readonly string[], run: () => void): () => void {
  const object = target as Record<string, Method>;
  let isWaiting = true;
  const restores = methods.map((method) => {
    const original = object[method];
    const wrapper: Method = (...args) => {
      const isOutermost = object[method] === wrapper;
      if (isWaiting) {
        cancel();
        run();
      }
      // `run` may have wrapped the method again.
      return (isOutermost ? object[method] : original).apply(target, args);
    };
    object[method] = wrapper;
    return () => {
      if (object[method] === wrapper) object[method] = original;
    };
  });
  function cancel(): void {
    isWaiting = false;
    for (const restore of restores) restore();
  }
  return cancel;
}
