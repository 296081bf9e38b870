import type { Color, KeyOption, PlayerRef, RecordedWinner, RecordRequest } from '#client';
import { CLASSIC_CHOICE, type BoardChoice } from '../../state/chosen-setup.js';
import { stored } from '../../state/stored.js';

/** A game as far as it has been entered. */
export interface Draft extends BoardChoice {
  readonly first: PlayerRef | null;
  readonly second: PlayerRef | null;
  readonly color: Color;
  readonly rated: 'yes' | 'no';
  /** `null` is today, also once midnight has passed. */
  readonly day: string | null;
  readonly moves: readonly number[];
  readonly winner: RecordedWinner | '';
  /** Saved before it is sent, and until it is answered, so that a repeat is the same request. */
  readonly unanswered: (RecordRequest & KeyOption) | null;
}

/** The board, the day and the rest are likely to be the next game's too. */
export const NEXT_GAME = { first: null, second: null, moves: [], winner: '', unanswered: null } as const;

export const BLANK_DRAFT: Draft = { ...CLASSIC_CHOICE, color: 'red', rated: 'yes', day: null, ...NEXT_GAME };

export const draft = stored('sessionStorage', 'record', BLANK_DRAFT);

export function amend(changes: Partial<Draft>): void {
  draft.value = { ...draft.value, ...changes };
}
