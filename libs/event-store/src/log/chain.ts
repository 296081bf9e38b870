import { hash } from 'node:crypto';
import { canonicalJson, sha256 } from './canonical-json.js';
import type { HashedEvent } from './events.js';

export interface Head {
  readonly position: number;
  readonly hash: string;
}

export const EMPTY_HEAD: Head = { position: 0, hash: '0'.repeat(64) };

/** The hash of an event with this digest, as `append_events` makes it in SQL. */
export function link(previousHash: string, digest: string): string {
  return hash('sha256', Buffer.from(previousHash + digest, 'hex'));
}

/** Whether this is the event that was chained on to `previous`. */
export function isChained(previous: Head, event: HashedEvent & Head): boolean {
  const { stream, version, type, schemaVersion, data, at, actor, requestId, keyHash, fingerprint } = event;
  const hashed = { stream, version, type, schemaVersion, data, at, actor, requestId, keyHash, fingerprint };
  try {
    return event.hash === link(previous.hash, sha256(canonicalJson(hashed)));
  } catch {
    // It holds something that no append could have stored.
    return false;
  }
}
