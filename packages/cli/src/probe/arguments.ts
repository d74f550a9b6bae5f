import { METHODS, validateHeaderName, validateHeaderValue } from 'node:http';
import { InvalidArgumentError } from 'commander';
import { CommandError, EXIT } from '../exit';
import { numberFrom } from '../flags';

// URLs and headers may hold secrets, so their errors are not commander's, which repeat the argument.

export function readUrl(text: string, index: number): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new CommandError(EXIT.usage, `URL ${index + 1} must be a whole URL, starting http:// or https://`);
}

export function readHeaders(lines: readonly string[]): Record<string, string> {
  const headers = new Map<string, string>();
  for (const [index, line] of lines.entries()) {
    const colon = line.indexOf(':');
    const name = line.slice(0, Math.max(0, colon)).trim().toLowerCase();
    const value = line.slice(colon + 1).trim();
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      throw new CommandError(EXIT.usage, `--header ${index + 1} must be one line of the form "Name: value"`);
    }
    const separator = name === 'cookie' ? '; ' : ', ';
    headers.set(name, headers.has(name) ? headers.get(name) + separator + value : value);
  }
  return Object.fromEntries(headers);
}

export function readMethod(text: string): string {
  const method = text.toUpperCase();
  if (METHODS.includes(method) && method !== 'CONNECT') return method;
  throw new InvalidArgumentError('It must be an HTTP method, such as GET or POST.');
}

export function readStatuses(text: string): number[] {
  return text.split(',').map(numberFrom(200, 599));
}
