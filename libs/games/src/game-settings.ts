export const GAME_SETTINGS = Symbol('game settings');

export interface GameSettings {
  readonly maxBoardSide: number;
  readonly abandonDays: number;
}
