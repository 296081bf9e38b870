import { CLASSIC, InvalidBoard, requirePlayable } from '#rules';
import type { GameCreated } from './events.js';
import { OwnGame } from './refusals.js';

/** No setting allows more. */
export const LONGEST_SIDE = 200;

export function defaultConnect(columns: number, rows: number): number {
  return Math.min(CLASSIC.connect, Math.max(columns, rows));
}

export function createGame(setup: GameCreated['data'], maxBoardSide: number): [GameCreated] {
  const { gameId, playerId, color, columns, rows, connect, rated, invited, clock } = setup;

  if (invited === playerId) throw new OwnGame();
  if (Math.max(columns, rows) > maxBoardSide) {
    throw new InvalidBoard(`A board can have at most ${maxBoardSide} columns and ${maxBoardSide} rows here.`);
  }
  requirePlayable({ columns, rows, connect });

  const data = { gameId, playerId, color, columns, rows, connect, rated, invited };
  return [{ type: 'GameCreated', data: clock ? { ...data, clock } : data }];
}
