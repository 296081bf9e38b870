import type { Aggregates } from '../aggregates/aggregates.js';
import { canonicalJson, sha256 } from './canonical-json.js';
import type { Append, HashedEvent } from './events.js';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export interface EncodedAppend {
  readonly events: readonly { readonly event: HashedEvent; readonly digest: string }[];
  /** What the SQL functions take. */
  readonly argument: object;
}

/** Throws on anything that Postgres would reject or store differently, since that would fail a whole batch, or break the hash chain. */
export function encodeAppend(append: Append, aggregates: Aggregates): EncodedAppend {
  requireWellFormed(append);
  const { streams, actor, requestId, key } = append;
  const at = append.at.toISOString();

  const events = streams.flatMap(({ stream, follows, events: own }, streamIndex) =>
    own.map(({ type, data }, index): HashedEvent => {
      const { keyHash = null, fingerprint = null } =
        (streamIndex === 0 && index === own.length - 1 && key) || {};
      const schemaVersion = aggregates.versionToStore(stream, { type, data });
      return {
        stream,
        version: follows + index + 1,
        type,
        schemaVersion,
        data,
        at,
        actor,
        requestId,
        keyHash,
        fingerprint,
      };
    }),
  );
  const digested = events.map((event) => ({ event, digest: sha256(canonicalJson(event)) }));

  return {
    events: digested,
    argument: {
      claims: [...(key ? [key.keyHash] : []), ...streams.map(({ stream }) => stream)],
      follows: streams.map(({ stream, follows, followsAt }) => ({ stream, version: follows, at: followsAt })),
      at,
      keyHash: key?.keyHash,
      digests: digested.map(({ digest }) => digest),
      events,
    },
  };
}

function requireWellFormed({ streams, requestId, key }: Append): void {
  if (streams.length === 0 || streams.some(({ events }) => events.length === 0)) {
    throw new Error('An append needs at least one stream, and an event for each.');
  }
  if (streams.length > 1 && new Set(streams.map(({ stream }) => stream)).size < streams.length) {
    throw new Error('An append may name a stream only once.');
  }
  if (key && requestId === null)
    throw new Error('A key needs a request id, by which a retry finds its events.');
  if (requestId !== null && !UUID.test(requestId)) throw new Error('A request id must be a lowercase UUID.');
}
