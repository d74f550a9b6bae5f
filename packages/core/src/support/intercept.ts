type Method = (...args: unknown[]) => unknown;

/**
 * Passes the calls of an object's methods to `handle`, with a function that makes the call. Returns a function that
 * stops this. Other code may wrap the same methods before or afterwards.
 */
export function intercept(
  target: object,
  methods: readonly string[],
  handle: (proceed: () => unknown, args: unknown[]) => unknown,
): () => void {
  const object = target as Record<string, Method>;
  let isActive = true;
  const restores = methods.map((method) => {
    const original = object[method];
    const wrapper: Method = (...args) => {
      const proceed = (): unknown => original.apply(target, args);
      return isActive ? handle(proceed, args) : proceed();
    };
    object[method] = wrapper;
    return () => {
      if (object[method] === wrapper) object[method] = original;
    };
  });
  return () => {
    isActive = false;
    for (const restore of restores) restore();
  };
}

/** Calls `run` before each call of one of an object's methods. Returns a function that stops this. */
export function beforeCall(target: object, methods: readonly string[], run: () => void): () => void {
  return intercept(target, methods, (proceed) => {
    run();
    return proceed();
  });
}
