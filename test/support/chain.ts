import { createHash } from 'node:crypto';

// The hash chain as docs/events.md describes it, sharing no code with the product.

const sha256 = (bytes) => createHash('sha256').update(bytes).digest();

const withSortedKeys = (_, value) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

function hashAfter(previous, row) {
  const stored = {
    stream: row.stream,
    version: row.version,
    type: row.type,
    schemaVersion: row.schema_version,
    data: row.data,
    at: row.at.toISOString(),
    actor: row.actor,
    requestId: row.request_id,
    keyHash: row.key_hash?.toString('hex') ?? null,
    fingerprint: row.fingerprint?.toString('hex') ?? null,
  };
  return sha256(Buffer.concat([previous, sha256(JSON.stringify(stored, withSortedKeys))]));
}

/** Takes `SELECT * FROM events ORDER BY position`. Returns the first position that is missing or has a wrong hash. */
export function firstBreakInChain(rows) {
  let chain = Buffer.alloc(32);
  for (const [index, row] of rows.entries()) {
    chain = hashAfter(chain, row);
    if (Number(row.position) !== index + 1 || !chain.equals(row.hash)) return index + 1;
  }
  return null;
}

/** Covers a forgery, as the owner of the database could. */
export async function recomputeChain(database) {
  let chain = Buffer.alloc(32);
  for (const row of await database.query('SELECT * FROM events ORDER BY position')) {
    chain = hashAfter(chain, row);
    await database.query('UPDATE events SET hash = $2 WHERE position = $1', [row.position, chain]);
  }
  for (const table of ['checkpoints', 'reactors'])
    await database.query(`UPDATE ${table} SET hash = (SELECT hash FROM events WHERE position = reached)`);
}
