/** One word of a POSIX shell, whatever the text holds. */
function quoted(text) {
  return /^[\w@.:/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * A `spillway key` command, through npx, since an install puts nothing on the PATH. A flag that is `true` takes no
 * value, and one that is empty is left out.
 */
export function keyCommand(verb, limiter, { key, isLiteral }, flags) {
  const options = Object.entries({ ...flags, literal: isLiteral }).flatMap(([name, value]) => {
    if (!value) return [];
    return value === true ? [`--${name}`] : [`--${name}`, value];
  });
  const operands = [limiter, key];
  const words = operands.some((word) => word.startsWith('-'))
    ? [...options, '--', ...operands]
    : [...operands, ...options];
  return ['npx', 'spillway', 'key', verb, ...words].map(quoted).join(' ');
}
