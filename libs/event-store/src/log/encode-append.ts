import { digestOf } from './digest.js';
import type { EventSchemas } from './event-schemas.js';
import type { Append } from './events.js';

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
      const stored = {
        stream,
        version: follows + index + 1,
        type,
        schemaVersion: schemas.currentVersion(type),
        data,
        at,
        actor,
        requestId,
        keyHash: key?.keyHash ?? null,
        fingerprint: key?.fingerprint ?? null,
      };
      return { ...stored, digest: digestOf(stored) };
    }),
  );
  const follows = streams.map(({ stream, follows: version, followsAt }) => ({
    stream,
    version,
    at: followsAt,
  }));

  return JSON.stringify({ follows, at, keyHash: append.key?.keyHash, events }, requireStorable);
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

/** Lone surrogates have failed already, in the digest. */
function requireStorable(name: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isSafeInteger(value)) {
    throw new Error(`An event's numbers must be integers, and ${name} is ${value}.`);
  }
  if (name.includes('\0') || (typeof value === 'string' && value.includes('\0'))) {
    throw new Error('An event cannot hold the NUL character.');
  }
  return value;
}
