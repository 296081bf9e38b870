import { createHash } from 'node:crypto';

// The hash chain as docs/events.md describes it, sharing no code with the product.

const sha256 = (bytes) => createHash('sha256').update(bytes).digest();

const withSortedKeys = (_, value) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Takes `SELECT * FROM events ORDER BY position`. Returns the first position that is missing or has a wrong hash. */
export function firstBreakInChain(rows) {
  let chain = Buffer.alloc(32);
  for (const [index, row] of rows.entries()) {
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
    chain = sha256(Buffer.concat([chain, sha256(JSON.stringify(stored, withSortedKeys))]));
    if (Number(row.position) !== index + 1 || !chain.equals(row.hash)) return index + 1;
  }
  return null;
}
