import type { NewPlayer } from './card.js';
import type { Account } from './player.js';
import type { ErrorCode } from './problem.js';
import type { Id } from './scalars.js';

export const RECORDED_WINNERS = ['first', 'second', 'draw'] as const;

/** In one request. */
export const MAX_NAMES = 1000;
export const MAX_RECORDS = 200;
export const MAX_BATCH_BYTES = 256 * 1024;

/** In one recorded game. */
export const MAX_RECORDED_MOVES = 1000;

export type RecordedWinner = (typeof RECORDED_WINNERS)[number];

export interface NameCheck {
  /** Equal for two names that would clash. `null` if it cannot be a name. */
  key: string | null;
  /** Who has this name, or this id. */
  player: Account | null;
  /** Who has the reference that came with the name, if anybody. */
  holder?: Account;
  /** Who has that number with more or fewer leading zeros, which a spreadsheet drops. Only if anybody does. */
  nearHolders?: readonly Account[];
}

export interface NameChecks {
  /** In the order of the request. */
  items: readonly NameCheck[];
}

export interface Enrolment {
  /** In the order of the request. */
  items: readonly NewPlayer[];
}

export interface RecordOutcome {
  /** `known` if it was recorded before. Only a dry run has `refused`. */
  status: 'new' | 'known' | 'refused';
  /** The game, if it is stored. */
  id: Id | null;
  /** Whether it counts in the rankings, if it is new, or would if it is refused as ambiguous. */
  rated?: boolean;
  /** With `ambiguous-game`: those of the tournament’s games that have its result, and no other moves. */
  alike?: readonly Id[];
  /** Why it is refused. A player who does not exist is the last thing to be checked. */
  problem?: {
    /** @open */
    code: ErrorCode;
    detail: string;
  };
}

export interface RecordOutcomes {
  /** In the order of the request. */
  items: readonly RecordOutcome[];
}
