import type { Aggregates } from '../aggregates/aggregates.js';
import { canonicalJson as json, sha256 } from './canonical-json.js';
import type { Append, HashedEvent } from './events.js';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/**
 * The JSON that the SQL functions take for one append. Throws on anything that Postgres would reject or
 * store differently, since that would fail a whole batch, or break the hash chain.
 */
export function encodeAppend(append: Append, aggregates: Aggregates): string {
  requireWellFormed(append);
  const { streams, actor, requestId, key } = append;
  const at = append.at.toISOString();
  const claims = key ? [json(key.keyHash)] : [];
  const follows: string[] = [];
  const texts: string[] = [];

  for (const { stream, follows: version, followsAt = null, events } of streams) {
    events.forEach((event, index) => {
      const hasKey = key && stream === streams[0]?.stream && index === events.length - 1;
      const text = canonicalEvent({
        actor,
        at,
        data: event.data,
        fingerprint: hasKey ? key.fingerprint : null,
        keyHash: hasKey ? key.keyHash : null,
        requestId,
        schemaVersion: aggregates.versionToStore(stream, event),
        stream,
        type: event.type,
        version: version + index + 1,
      });
      texts.push(text);
    });
    claims.push(json(stream));
    follows.push(`{"stream":${json(stream)},"version":${version},"at":${json(followsAt)}}`);
  }

  const digests = texts.map((text) => `"${sha256(text)}"`);

  // The events go as the very text that was hashed.
  return (
    `{"claims":[${claims.join()}],"follows":[${follows.join()}],"at":"${at}","keyHash":${json(key?.keyHash ?? null)},` +
    `"digests":[${digests.join()}],"events":[${texts.join()}]}`
  );
}

/** As `canonicalJson` would write it, which verify uses, but with the keys sorted already. */
function canonicalEvent(event: HashedEvent): string {
  return (
    `{"actor":${json(event.actor)},"at":"${event.at}","data":${json(event.data)},` +
    `"fingerprint":${json(event.fingerprint)},"keyHash":${json(event.keyHash)},"requestId":${json(event.requestId)},` +
    `"schemaVersion":${json(event.schemaVersion)},"stream":${json(event.stream)},"type":${json(event.type)},"version":${json(event.version)}}`
  );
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
