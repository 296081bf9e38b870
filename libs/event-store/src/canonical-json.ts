import { hash } from 'node:crypto';

/** Ids, codes and times: nearly all text in the log, and none of it needs an escape. */
const PLAIN = /^[\w.:-]*$/;

/** NUL and lone surrogates, which Postgres rejects in `jsonb`. */
const UNSTORABLE = /[\0\p{Cs}]/u;

/**
 * RFC 8785 JSON, which does not depend on the order of keys. In the same pass it refuses whatever Postgres would
 * reject or give back differently, since that would fail a whole batch, or break the hash chain.
 */
export function canonicalJson(value: unknown): string {
  if (typeof value === 'string' && PLAIN.test(value)) return `"${value}"`;
  if (typeof value === 'string' && !UNSTORABLE.test(value)) return JSON.stringify(value);
  if (typeof value === 'number' && Number.isInteger(value)) return String(value);
  if (value === null || typeof value === 'boolean') return String(value);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join()}]`;
  if (Object.prototype.toString.call(value) !== '[object Object]') {
    throw new Error(
      `The log cannot store this ${typeof value}: only integers, and text with no NUL or lone surrogate.`,
    );
  }

  let members = '';
  for (const name of Object.keys(value as object).sort()) {
    const member = (value as Record<string, unknown>)[name];
    if (member !== undefined) members += `${members && ','}${canonicalJson(name)}:${canonicalJson(member)}`;
  }
  return `{${members}}`;
}

/** In lowercase hex. */
export function sha256(text: string): string {
  return hash('sha256', text);
}
