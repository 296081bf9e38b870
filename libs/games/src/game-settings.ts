import type { Shape } from '#rules';

export const GAME_SETTINGS = Symbol('game settings');

export interface GameSettings {
  readonly maxBoardSide: number;
  readonly abandonDays: number;
  /** A new game on any other board is unrated. Absent if all boards are rated. */
  readonly ratedBoards?: readonly Shape[];
}
