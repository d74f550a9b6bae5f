/** `console` and pino both fit. */
export interface Logger {
  warn(message: string): void;
  error(message: string): void;
}

/** Returns a function that warns of each `topic` once. */
export function warnOnce(logger: Logger): (topic: string, message: string) => void {
  const said = new Set<string>();
  return (topic, message) => {
    if (said.has(topic)) return;
    said.add(topic);
    logger.warn(`spillway: ${message}`);
  };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
