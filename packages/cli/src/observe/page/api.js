const TIMEOUT_MS = 5000;

/** Asks the dashboard command for one of its routes, and rejects unless it answers with JSON. */
export async function ask(route, query = {}) {
  const response = await fetch(`${route}?${new URLSearchParams(query)}`, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new Error('The spillway dashboard command is not answering.');
  });
  if (!response.ok)
    throw new Error(
      (await response.text()).trim().replace(/^spillway: (.)/, (_, first) => first.toUpperCase()),
    );
  return response.json();
}
