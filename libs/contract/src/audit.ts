import type { WithData } from './events.js';
import type { EventFields } from './game.js';
import type { Head } from './operations.js';
import type { Integer, Time } from './scalars.js';

/** An event exactly as the log has it. Hashes are in lowercase hex. @unchecked */
export type StoredEvent = WithData<{
  position: Integer;
  stream: string;
  version: Integer;
  schemaVersion: Integer;
  at: Time;
  /** A player’s id, `admin`, `admin:KEY_ID` or `system`. */
  actor: string | null;
  requestId: string | null;
  keyHash: string | null;
  fingerprint: string | null;
  /** Covers every event up to this one. */
  hash: string;
}>;

/** It shows even an event that has been tampered with, whose data may be anything. @unchecked */
export type AuditEntry = WithData<AuditFields>;

/** Who caused an event, and what they said of it. */
export interface Provenance {
  /** In the log. */
  position: Integer;
  /** A player’s id, `admin`, `admin:KEY_ID` or `system`. */
  actor: string | null;
  /** The player’s name today, or the key’s. */
  actorName: string | null;
  /** Only if the actor is a bot. */
  actorIsBot?: true;
  /** Its `X-Request-Id`. */
  requestId: string | null;
  /** The admin’s note, until it is erased. */
  note: string | null;
}

export interface AccountAuditEntry extends Provenance {
  version: Integer;
  type: string;
  at: Time;
}

interface AuditFields extends EventFields, Provenance {
  /** Since the game's previous event, not counting offers of a draw and their refusals. A recorded game has none, and nor has a given disc. */
  thinkingMs: Integer | null;
  /** After the event. `null` from an event that cannot be replayed onwards. */
  board: readonly string[] | null;
}

export interface VerifyProgress {
  kind: 'progress';
  /** `log`, or the table whose rows are being compared. */
  step: string;
  done: number;
  total: number | null;
}

/** Verify stops at this many. */
export const MAX_FINDINGS = 100;

export interface Finding {
  kind: 'finding';
  layer: 'chain' | 'rules' | 'read-models' | 'storage';
  message: string;
  position?: number;
  game?: string;
  projection?: string;
  table?: string;
  /** The row's key, by column. */
  row?: Readonly<Record<string, string>>;
}

export interface Verdict {
  kind: 'verdict';
  ok: boolean;
  /** How many events. */
  checked: number;
  head: Head;
}

export type VerifyLine = VerifyProgress | Finding | Verdict;

/** The first line of an export. */
export interface ExportHeader {
  kind: 'header';
  format: 'fourfold-export';
  formatVersion: number;
  events: number;
  players: number;
  /** From format version 2. */
  texts?: number;
  credentials?: number;
  /** The releases up to 3b6c337 have it only in the trailer. */
  head?: Head;
}

/** In the trailer's place, if the store is damaged. */
export interface ExportDamage {
  kind: 'damage';
  message: string;
}

/** The last. */
export interface ExportTrailer {
  kind: 'trailer';
  events: number;
  players: number;
  /** From format version 2. */
  texts?: number;
  credentials?: number;
  head: Head;
  digest: string;
  /** What is wrong with a store that was exported by force. */
  faults?: string[];
}
