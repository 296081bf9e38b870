import type { Aggregates } from '../aggregates/aggregates.js';
import { canonicalJson, sha256 } from './canonical-json.js';
import type { Append, HashedEvent } from './events.js';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** As the SQL functions take it, in JSON. */
export interface EncodedAppend {
  readonly claims: readonly string[];
  readonly follows: readonly object[];
  readonly at: string;
  readonly keyHash: string | undefined;
  readonly digests: readonly string[];
  readonly events: readonly HashedEvent[];
}

/** Throws on anything that Postgres would reject or store differently, since that would fail a whole batch, or break the hash chain. */
export function encodeAppend(append: Append, aggregates: Aggregates): EncodedAppend {
  requireWellFormed(append);
  const { streams, actor, requestId, key } = append;
  const decidedAt = append.at.toISOString();

  const events: HashedEvent[] = [];
  let latest = decidedAt;
  for (const { stream, follows, followsAt = decidedAt, events: own } of streams) {
    const at = followsAt > decidedAt ? followsAt : decidedAt;
    if (at > latest) latest = at;
    own.forEach((event, index) => {
      const isKeyed = key && stream === streams[0]?.stream && index === own.length - 1;
      const { keyHash = null, fingerprint = null } = isKeyed ? key : {};
      const [version, schemaVersion] = [follows + index + 1, aggregates.versionToStore(stream, event)];
      const { type, data } = event;
      events.push({ actor, at, data, fingerprint, keyHash, requestId, schemaVersion, stream, type, version });
    });
  }

  return {
    claims: streams.map(({ stream }) => stream).concat(key?.keyHash ?? []),
    follows: streams.map(({ stream, follows, followsAt }) => ({ stream, version: follows, at: followsAt })),
    at: latest,
    keyHash: key?.keyHash,
    digests: events.map((event) => sha256(canonicalJson(event))),
    events,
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
