import { hash } from 'node:crypto';

/** NUL and lone surrogates, which Postgres rejects in `jsonb`. */
const UNSTORABLE = /[\0\p{Cs}]/u;

/**
 * RFC 8785 JSON, which does not depend on the order of keys. In the same pass it refuses whatever Postgres would
 * reject or give back differently, since that would fail a whole batch, or break the hash chain.
 */
export function canonicalJson(value: unknown): string {
  if (value === null || typeof value === 'boolean') return String(value);
  if (typeof value === 'number' && Number.isInteger(value)) return String(value);
  if (typeof value === 'string' && !UNSTORABLE.test(value)) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join()}]`;
  if (Object.prototype.toString.call(value) !== '[object Object]') {
    throw new Error(
      `The log cannot store this ${typeof value}: only integers, and text with no NUL or lone surrogate.`,
    );
  }

  const fields = value as Record<string, unknown>;
  const names = Object.keys(fields).filter((name) => fields[name] !== undefined);
  return `{${names
    .sort()
    .map((name) => `${canonicalJson(name)}:${canonicalJson(fields[name])}`)
    .join()}}`;
}

/** In lowercase hex. */
export function sha256(text: string): string {
  return hash('sha256', text);
}
