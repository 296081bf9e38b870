import { actorOf, type Origin } from '#principal';
import { canonicalJson, sha256 } from '../log/canonical-json.js';
import type { HashedKey } from '../log/events.js';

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

export function keyHashOf({ by, idempotencyKey }: Origin): string | undefined {
  return idempotencyKey === undefined ? undefined : sha256(canonicalJson([actorOf(by), idempotencyKey]));
}

export function hashKey(origin: Origin, request: Request): HashedKey | undefined {
  const keyHash = keyHashOf(origin);
  return keyHash === undefined ? undefined : { keyHash, fingerprint: sha256(canonicalJson(request)) };
}
