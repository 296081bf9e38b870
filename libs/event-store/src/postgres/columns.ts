// Postgres writes a time as text several times faster than Node parses one and writes it again.
// The year alone would hide a forged era from verify.
export const COLUMNS = `
  stream, version, type, schema_version AS "schemaVersion", data,
  CASE WHEN at < '0001-01-01Z' THEN '-' ELSE '' END || to_char(at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS at`;

export const STORED_COLUMNS = `
  position, ${COLUMNS}, actor, request_id AS "requestId",
  encode(key_hash, 'hex') AS "keyHash", encode(fingerprint, 'hex') AS fingerprint, encode(hash, 'hex') AS hash`;
