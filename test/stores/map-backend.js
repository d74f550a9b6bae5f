/** The plainest backend that keeps every promise. */
export function mapBackend(now = Date.now, rows = new Map()) {
  return {
    rows,
    read(keys, { after, before, limit }) {
      const inRange = limit === 0 ? [] : [...rows.keys()].filter((key) => key > after && key < before);
      const found = [...keys.filter((key) => rows.has(key)), ...inRange.sort().slice(0, limit)];
      return { now: now(), rows: found.map((key) => ({ key, value: rows.get(key) })) };
    },
    write(edits, deadline) {
      if (now() > deadline || edits.some(({ key, expected }) => rows.get(key) !== expected)) return false;
      for (const { key, value } of edits) value === undefined ? rows.delete(key) : rows.set(key, value);
      return true;
    },
  };
}
