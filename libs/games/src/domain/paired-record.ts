import type { RecordedWinner } from '#contract';
import { ADMIN } from '#principal';
import type { Shape } from '#rules';
import { voidAsCorrected } from './correct-game.js';
import { LONGEST_SIDE } from './create-game.js';
import type { GameEvent, PlayerId } from './events.js';
import type { Game } from './game.js';
import { recordGame } from './record-game.js';
import { voidGame } from './void-game.js';

/** A game that a tournament's organiser has seen played at a real board. */
export interface PairedRecord {
  readonly gameId: string;
  /** Who began this game, whichever of them is first in the pairing. */
  readonly first: PlayerId;
  readonly second: PlayerId;
  readonly winner: RecordedWinner;
  readonly moves: readonly number[];
  readonly corrects?: string;
}

export type Play = Pick<PairedRecord, 'winner' | 'moves'>;

interface Setting extends Shape {
  readonly tournamentId: string;
  readonly rated: boolean;
  readonly bots?: readonly PlayerId[];
}

/** The new game's events, and those for the `old` one that it corrects. A void that is there already stays as it is. */
export function recordPaired(
  setting: Setting,
  record: PairedRecord,
  old: Game | undefined,
  at: number,
): { events: GameEvent[]; voiding: GameEvent[] } {
  const replaced = old?.status === 'finished' && !old.voided ? old : undefined;
  const history = { playedAt: old?.createdAt, corrects: replaced?.id };
  return {
    events: recordGame({ ...setting, ...record, ...history, color: 'red' }, at, LONGEST_SIDE),
    voiding: replaced ? [voidAsCorrected(replaced, { by: ADMIN }, record.gameId)] : [],
  };
}

export function voidPaired(game: Game): GameEvent[] {
  return voidGame(game, { by: ADMIN }, 'mistake');
}

/** Refuses what a recording would. Who played, and when, makes no difference to that. */
export function checkPlay({ columns, rows, connect }: Shape, { winner, moves }: Play): void {
  const anyGame = { gameId: '', first: 'first', second: 'second', color: 'red', rated: false } as const;
  recordGame({ ...anyGame, columns, rows, connect, winner, moves }, Date.UTC(2000, 0), LONGEST_SIDE);
}
