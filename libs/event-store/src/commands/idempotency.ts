import { canonicalJson, sha256 } from '../log/canonical-json.js';
import type { HashedKey } from '../log/events.js';

export interface CommandContext {
  readonly actor: string;
  /** A UUID that no other command has: a retry finds the first attempt's events by it. */
  readonly requestId: string;
  readonly idempotencyKey?: string;
  /** What was asked, as JSON. A key may be repeated only with an equal request. */
  readonly request: object;
}

export class IdempotencyKeyReused extends Error {
  readonly code = 'idempotency-key-reused';

  constructor() {
    super('You have used this Idempotency-Key for a different request. Send a new key with each command.');
  }
}

export function hashKey({ actor, idempotencyKey, request }: CommandContext): HashedKey | undefined {
  if (idempotencyKey === undefined) return undefined;
  return {
    keyHash: sha256(canonicalJson([actor, idempotencyKey])),
    fingerprint: sha256(canonicalJson(request)),
  };
}
