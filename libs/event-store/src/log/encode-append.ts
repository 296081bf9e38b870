import { canonicalJson, sha256 } from './canonical-json.js';
import type { EventSchemas } from './event-schemas.js';
import type { Append, HashedEvent } from './events.js';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/**
 * The JSON that the SQL functions take for one append. Throws on anything that Postgres would reject or
 * store differently, since that would fail a whole batch, or break the hash chain.
 */
export function encodeAppend(append: Append, schemas: EventSchemas): string {
  requireWellFormed(append);
  const { streams, actor, requestId } = append;
  const at = append.at.toISOString();

  const events = streams.flatMap(({ stream, follows, events }, streamIndex) =>
    events.map(({ type, data }, index) => {
      const key = streamIndex === 0 && index === events.length - 1 ? append.key : undefined;
      return canonicalJson({
        stream,
        version: follows + index + 1,
        type,
        schemaVersion: schemas.versionToStore({ type, data }),
        data,
        at,
        actor,
        requestId,
        keyHash: key?.keyHash ?? null,
        fingerprint: key?.fingerprint ?? null,
      } satisfies HashedEvent);
    }),
  );
  const follows = streams.map(({ stream, follows: version, followsAt }) => ({
    stream,
    version,
    at: followsAt,
  }));

  const keyHash = append.key?.keyHash;
  const claims = streams.map(({ stream }) => stream).concat(keyHash ?? []);
  const checks = JSON.stringify({ claims, follows, at, keyHash, digests: events.map(sha256) });

  // The events go as the very text that was hashed.
  return `${checks.slice(0, -1)},"events":[${events.join()}]}`;
}

function requireWellFormed({ streams, requestId, key }: Append): void {
  if (streams.length === 0 || streams.some(({ events }) => events.length === 0)) {
    throw new Error('An append needs at least one stream, and an event for each.');
  }
  if (new Set(streams.map(({ stream }) => stream)).size < streams.length) {
    throw new Error('An append may name a stream only once.');
  }
  if (key && requestId === null)
    throw new Error('A key needs a request id, by which a retry finds its events.');
  if (requestId !== null && !UUID.test(requestId)) throw new Error('A request id must be a lowercase UUID.');
}
