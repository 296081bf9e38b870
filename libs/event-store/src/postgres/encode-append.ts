import type { Aggregates } from '../aggregates.js';
import type { Append, Appended } from '../core/event-log.js';
import type { HashedEvent } from '../core/events.js';
import { hashedText } from './chain.js';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** What must hold for an append to be stored. Its `kind` is the refusal if it does not. */
export type Condition =
  | { kind: 'missing-event'; stream: string; version: number; at?: string }
  | { kind: 'duplicate-key'; keyHash: string }
  | { kind: 'wrong-version'; stream: string; version: number; at?: string; nextAt: string };

export interface EncodedAppend {
  /** The first that fails is the reason that is given. */
  readonly conditions: readonly Condition[];
  readonly events: readonly HashedEvent[];
  /** Of each event, the text that is hashed. */
  readonly lines: readonly string[];
}

/** Throws on anything that Postgres would reject or store differently, since that would fail a whole batch, or break the hash chain. */
export function encodeAppend(append: Append, aggregates: Aggregates): EncodedAppend {
  requireWellFormed(append);
  const { streams, actor, requestId, key, requiredEvents = [] } = append;
  const decidedAt = append.at.toISOString();

  const conditions = requiredEvents.map(({ stream, version, at }): Condition => ({
    kind: 'missing-event',
    stream,
    version,
    at,
  }));
  if (key) conditions.push({ kind: 'duplicate-key', keyHash: key.keyHash });

  const events: HashedEvent[] = [];
  for (const { stream, expectedVersion, expectedAt, events: own } of streams) {
    const at = expectedAt && expectedAt > decidedAt ? expectedAt : decidedAt;
    conditions.push({ kind: 'wrong-version', stream, version: expectedVersion, at: expectedAt, nextAt: at });

    own.forEach(({ type, data }, index) => {
      const isKeyed = key && stream === streams[0]?.stream && index === own.length - 1;
      const { keyHash = null, fingerprint = null } = isKeyed ? key : {};
      const version = expectedVersion + index + 1;
      const schemaVersion = aggregates.schemaVersionOf(stream, type);
      events.push({ stream, version, type, schemaVersion, data, at, actor, requestId, keyHash, fingerprint });
    });
  }
  return { conditions, events, lines: events.map(hashedText) };
}

export function refusalFor(condition: Condition): Appended {
  return condition.kind === 'duplicate-key'
    ? { kind: condition.kind }
    : { kind: condition.kind, stream: condition.stream };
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
