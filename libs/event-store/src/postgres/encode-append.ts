import type { EventRef } from '#principal';
import type { Aggregates } from '../aggregates.js';
import { canonicalJson } from '../canonical-json.js';
import type { Append, HashedEvent } from '../core/events.js';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

interface EncodedEvent {
  readonly event: HashedEvent;
  /** The text that is hashed. */
  readonly line: string;
  /** Of its stream, in this append. */
  readonly isFirst: boolean;
  readonly followsAt: string | undefined;
}

export interface EncodedAppend {
  /** Its key, and the events that it follows. Only one append can have each. */
  readonly claims: readonly string[];
  readonly events: readonly EncodedEvent[];
  readonly requiredEvents: readonly EventRef[];
}

/** Throws on anything that Postgres would reject or store differently, since that would fail a whole batch, or break the hash chain. */
export function encodeAppend(append: Append, aggregates: Aggregates): EncodedAppend {
  requireWellFormed(append);
  const { streams, actor, requestId, key, requiredEvents = [] } = append;
  const decidedAt = append.at.toISOString();

  const events: EncodedEvent[] = [];
  for (const { stream, expectedVersion, followsAt, events: own } of streams) {
    const at = followsAt && followsAt > decidedAt ? followsAt : decidedAt;
    own.forEach(({ type, data }, index) => {
      const isKeyed = key && stream === streams[0]?.stream && index === own.length - 1;
      const { keyHash = null, fingerprint = null } = isKeyed ? key : {};
      const [version, schemaVersion] = [
        expectedVersion + index + 1,
        aggregates.versionToStore(stream, { type, data }),
      ];
      const event = {
        actor,
        at,
        data,
        fingerprint,
        keyHash,
        requestId,
        schemaVersion,
        stream,
        type,
        version,
      };
      events.push({ event, line: canonicalJson(event), isFirst: index === 0, followsAt });
    });
  }
  const claims = streams
    .map(({ stream, expectedVersion }) => `${stream} ${expectedVersion}`)
    .concat(key?.keyHash ?? []);
  return { claims, events, requiredEvents };
}

/** The first three arguments of `append_batch`. */
export function encodeBatch(
  batch: readonly EncodedAppend[],
): [lines: string, guards: string, premises: string] {
  const [lines, guards]: [string[], object[]] = [[], []];
  for (const [append, { events }] of batch.entries()) {
    for (const { line, isFirst, followsAt } of events) {
      lines.push(line);
      guards.push({ append, isFirst, followsAt });
    }
  }
  return [
    lines.join('\n'),
    JSON.stringify(guards),
    JSON.stringify(batch.flatMap(({ requiredEvents }) => requiredEvents)),
  ];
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
