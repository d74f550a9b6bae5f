import { invalid } from '@spillway/core/internal';

/** The quoted names of a table and its two functions. */
export interface Names {
  readonly table: string;
  readonly read: string;
  readonly write: string;
}

export function namesOf(table: unknown = 'spillway'): Names {
  if (typeof table !== 'string' || !/^([a-z_]\w{0,62}\.)?[a-z_]\w{0,49}$/i.test(table))
    throw invalid('table', "a name such as 'spillway' or 'limits.spillway', of letters, digits and _", table);
  const quoted = (suffix: string): string => `"${table.replace('.', '"."')}${suffix}"`;
  return { table: quoted(''), read: quoted('_read_1'), write: quoted('_write_1') };
}

// A function keeps its plans, as a prepared statement would, and works behind any pooler. The plans are made while the
// table is small, and must use the index all the same.
const SETTINGS = "LANGUAGE plpgsql SET enable_seqscan = off SET jit = off SET lock_timeout = '5s'";
const NOW = 'floor(extract(epoch FROM clock_timestamp()) * 1000)';

/**
 * The SQL that makes the store's table and functions, for a migration. It is safe to run again.
 *
 * @example
 * await admin.query(postgresSchema());
 */
export function postgresSchema(table?: string): string {
  const names = namesOf(table);
  // The spare room in each page, and having no index on the expiry, let a row be updated in place.
  return `CREATE TABLE IF NOT EXISTS ${names.table} (
  key text COLLATE "C" PRIMARY KEY,
  value text NOT NULL,
  expires_at bigint NOT NULL
) WITH (fillfactor = 70);

CREATE OR REPLACE FUNCTION ${names.read}(keys json, after_key text, before_key text, most integer)
RETURNS TABLE (key text, value text) ${SETTINGS} AS $$
BEGIN
  RETURN QUERY SELECT t.key, t.value FROM ${names.table} t
    WHERE t.key = ANY (ARRAY(SELECT json_array_elements_text(keys)));
  RETURN QUERY SELECT t.key, t.value FROM ${names.table} t
    WHERE t.key > after_key AND t.key < before_key ORDER BY t.key LIMIT most;
  RETURN QUERY SELECT NULL::text, ${NOW}::text;
END $$;

CREATE OR REPLACE FUNCTION ${names.write}(edits json, deadline bigint)
RETURNS boolean ${SETTINGS} AS $$
DECLARE
  e record;
BEGIN
  FOR e IN SELECT * FROM json_to_recordset(edits) AS x(key text, expected text, value text, "expiresAt" bigint) LOOP
    IF e.expected IS NULL THEN
      INSERT INTO ${names.table} VALUES (e.key, e.value, e."expiresAt") ON CONFLICT DO NOTHING;
    ELSIF e.value IS NULL THEN
      DELETE FROM ${names.table} t WHERE t.key = e.key AND t.value = e.expected;
    ELSE
      UPDATE ${names.table} t SET value = e.value, expires_at = e."expiresAt" WHERE t.key = e.key AND t.value = e.expected;
    END IF;
    IF NOT FOUND THEN RAISE serialization_failure; END IF;
  END LOOP;
  IF ${NOW} > deadline THEN RAISE serialization_failure; END IF;
  RETURN true;
EXCEPTION WHEN serialization_failure THEN
  RETURN false;
END $$;`;
}
