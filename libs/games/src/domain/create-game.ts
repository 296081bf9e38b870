import { COMPUTER_ID } from '#contract';
import { InvalidBoard, opponentOf, requirePlayable } from '#rules';
import type { GameCreated, GameEvent } from './events.js';
import { OwnGame } from './refusals.js';

/** No setting allows more. */
export const LONGEST_SIDE = 200;

export function createGame(setup: GameCreated['data'], maxBoardSide: number): GameEvent[] {
  const { gameId, playerId, color, columns, rows, connect, rated, invited, clock, computer } = setup;

  if (invited === playerId) throw new OwnGame();
  if (Math.max(columns, rows) > maxBoardSide) {
    throw new InvalidBoard(`A board can have at most ${maxBoardSide} columns and ${maxBoardSide} rows here.`);
  }
  requirePlayable({ columns, rows, connect });

  const data = { gameId, playerId, color, columns, rows, connect, rated, invited };
  return begin({ ...data, ...(clock && { clock }), ...(computer && { computer, rated: false }) });
}

/** The computer keeps nobody waiting. */
export function begin(data: GameCreated['data']): GameEvent[] {
  const created: GameCreated = { type: 'GameCreated', data };
  if (!data.computer) return [created];
  return [created, { type: 'PlayerJoined', data: { playerId: COMPUTER_ID, color: opponentOf(data.color) } }];
}
