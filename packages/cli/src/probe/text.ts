const LONGEST_QUOTE = 120;

/** Someone else's text as printable ASCII, so that it cannot steer a terminal. */
export function plain(text: string): string {
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
  return short.replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A URL without its password and query, which may be secrets. */
export function shownUrl(url: URL): string {
  return `${url.origin}${url.pathname}${url.search && '?...'}`;
}

export function shownTime(ms: number): string {
  return ms < 1000 ? `${Math.ceil(ms)} ms` : `${Number((ms / 1000).toFixed(1))} s`;
}

export function shownRatio(count: number, limit: number): string {
  return limit === 0 ? 'over a limit of 0' : `${(count / limit).toFixed(1)}× the limit`;
}
