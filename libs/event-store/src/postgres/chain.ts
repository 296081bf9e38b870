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

/** The canonical JSON of those fields. Their names are in order here, since sorting them for each event took half the time. */
export function hashedText(event: HashedEvent): string {
  const json = canonicalJson;
  return (
    `{"actor":${json(event.actor)},"at":${json(event.at)},"data":${json(event.data)},` +
    `"fingerprint":${json(event.fingerprint)},"keyHash":${json(event.keyHash)},"requestId":${json(event.requestId)},` +
    `"schemaVersion":${json(event.schemaVersion)},"stream":${json(event.stream)},"type":${json(event.type)},` +
    `"version":${json(event.version)}}`
  );
}

/** Nothing, if it holds something that no append could have stored. */
export function digestOf(event: HashedEvent): string | undefined {
  try {
    return sha256(hashedText(event));
  } catch {
    return undefined;
  }
}

/** Whether this is the event that was chained on to `previous`. */
export function isChained(previous: Head, event: HashedEvent & Head, digest = digestOf(event)): boolean {
  return digest !== undefined && event.hash === link(previous.hash, digest);
}
