import type { Integer, Time } from './scalars.js';

export const MAX_PROOF_EVENTS = 5000;

/** The name by which the Merkle tree is rebuilt, as a projection is. */
export const TREE = 'tree';

/** The ten fields that an event’s digest covers, as they are stored. */
export interface HashedFields {
  stream: string;
  version: Integer;
  type: string;
  schemaVersion: Integer;
  data: object;
  at: Time;
  actor: string | null;
  requestId: string | null;
  keyHash: string | null;
  fingerprint: string | null;
}

export interface ProvenEvent {
  /** In the log. Leaves count from 0, so its leaf’s index is one less. */
  position: Integer;
  event: HashedFields;
  /** An inclusion proof of RFC 9162, in base64. */
  hashes: readonly string[];
}

export interface Proof {
  /** As `GET /v1/checkpoint` gives it. */
  checkpoint: string;
  events: readonly ProvenEvent[];
}

export interface Consistency {
  /** In base64. */
  hashes: readonly string[];
}
