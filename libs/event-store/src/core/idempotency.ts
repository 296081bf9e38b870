import { actorOf, type Caller } from '#principal';
import { canonicalJson, sha256 } from '../canonical-json.js';
import { type HashedKey, isInCategory } from './events.js';
import type { KeyUse, LogReader } from '../postgres/log-reader.js';
import { type NothingChanged, RECEIPT } from './receipt.js';

/**
 * A command's name and arguments: a key may be repeated only with equal ones. Their fingerprint is stored for ever, so
 * an argument that is added later must be left out wherever it has its default.
 */
export interface Request {
  readonly command: string;
  readonly [argument: string]: unknown;
}

export class IdempotencyKeyReused extends Error {
  readonly code = 'idempotency-key-reused';

  constructor() {
    super('You have used this Idempotency-Key for a different request. Send a new key with each command.');
  }
}

export function hashKey(
  { by, idempotencyKey, keyOwner = by }: Caller,
  request: Partial<Request>,
): HashedKey | undefined {
  if (idempotencyKey === undefined) return undefined;
  return {
    keyHash: sha256(canonicalJson([actorOf(keyOwner), idempotencyKey])),
    // A reactor may meet an old event again, after an import. Its command is then a repeat, whatever arguments it has gained.
    fingerprint: sha256(canonicalJson(by.kind === 'system' ? { command: request.command } : request)),
  };
}

/** Where the answer to a key stands, if it has been used. A receipt points to an answer with no events. */
export async function findUse(log: LogReader, keyHash: string): Promise<KeyUse | undefined> {
  const use = await log.findKey(keyHash);
  const [receipt] =
    use && isInCategory(use.stream, RECEIPT.category) ? await log.readLast<NothingChanged>(use.stream) : [];
  return use && receipt
    ? { ...use, stream: receipt.data.stream, first: Infinity, last: receipt.data.version }
    : use;
}
