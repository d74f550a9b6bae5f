// `key show` prints commands too, and so imports the page's module.

export function keyCommand(
  verb: string,
  limiter: string,
  operand: { key: string; isLiteral: boolean },
  flags: Readonly<Record<string, string | boolean | undefined>>,
): string;
