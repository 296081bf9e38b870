import { hash } from 'node:crypto';
import { canonicalJson, sha256 } from '../canonical-json.js';
import type { HashedEvent } from '../core/events.js';

export interface Head {
  readonly position: number;
  readonly hash: string;
}

export const EMPTY_HEAD: Head = { position: 0, hash: '0'.repeat(64) };

/** The hash of an event with this digest, as `append_batch` makes it in SQL. */
export function link(previousHash: string, digest: string): string {
  return hash('sha256', Buffer.from(previousHash + digest, 'hex'));
}

export function hashedFields(event: HashedEvent): HashedEvent {
  const { stream, version, type, schemaVersion, data, at, actor, requestId, keyHash, fingerprint } = event;
  return { stream, version, type, schemaVersion, data, at, actor, requestId, keyHash, fingerprint };
}

/** Nothing, if it holds something that no append could have stored. */
export function digestOf(event: HashedEvent): string | undefined {
  try {
    return sha256(canonicalJson(hashedFields(event)));
  } catch {
    return undefined;
  }
}

/** Whether this is the event that was chained on to `previous`. */
export function isChained(previous: Head, event: HashedEvent & Head): boolean {
  const digest = digestOf(event);
  return digest !== undefined && event.hash === link(previous.hash, digest);
}
