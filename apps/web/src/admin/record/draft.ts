import type { Color, KeyOption, PlayerRef, RecordedWinner, RecordRequest } from '#client';
import { CLASSIC_CHOICE, type BoardChoice } from '../../state/chosen-setup.js';
import { stored } from '../../state/stored.js';

/** What is likely to be the next game's too. */
interface Setting extends BoardChoice {
  readonly color: Color;
  readonly rated: 'yes' | 'no';
  /** `null` is today, also once midnight has passed. */
  readonly day: string | null;
}

interface Correction {
  readonly gameId: string;
  /** The game's. While that stays, so does its time of play. */
  readonly day: string;
  readonly note?: string;
  /** The form returns to it, so that the next game does not get this one's day. */
  readonly setting: Setting;
}

export type GameRequest = RecordRequest & KeyOption & { readonly note?: string };

/** A game as far as it has been entered. */
export interface Draft extends Setting {
  readonly first: PlayerRef | null;
  readonly second: PlayerRef | null;
  readonly moves: readonly number[];
  readonly winner: RecordedWinner | '';
  readonly correction?: Correction;
  /** Saved before it is sent, and until it is answered, so that a repeat is the same request. */
  readonly unanswered: GameRequest | null;
}

const NO_GAME = { first: null, second: null, moves: [], winner: '', unanswered: null } as const;

export const BLANK_DRAFT: Draft = { ...CLASSIC_CHOICE, color: 'red', rated: 'yes', day: null, ...NO_GAME };

export const draft = stored('sessionStorage', 'record', BLANK_DRAFT);

export function amend(changes: Partial<Draft>): void {
  draft.value = { ...draft.value, ...changes };
}

export function usualSetting(): Setting {
  const { board, columns, rows, connect, color, rated, day, correction } = draft.value;
  return correction?.setting ?? { board, columns, rows, connect, color, rated, day };
}

export function beginNextGame(): void {
  draft.value = { ...usualSetting(), ...NO_GAME };
}
