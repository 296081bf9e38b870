import { CLASSIC, InvalidBoard, requirePlayable } from '#rules';
import type { GameCreated, GameEvent } from './events.js';
import { OwnGame } from './refusals.js';

export type GameSetup = Omit<GameCreated['data'], 'connect'> & { readonly connect?: number };

export function createGame(setup: GameSetup, maxBoardSide: number): GameEvent[] {
  const { gameId, playerId, color, columns, rows, rated, invited } = setup;
  const longerSide = Math.max(columns, rows);
  const connect = setup.connect ?? Math.min(CLASSIC.connect, longerSide);

  if (invited === playerId) throw new OwnGame();
  if (longerSide > maxBoardSide) {
    throw new InvalidBoard(`A board can have at most ${maxBoardSide} columns and ${maxBoardSide} rows here.`);
  }
  requirePlayable({ columns, rows, connect });

  return [{ type: 'GameCreated', data: { gameId, playerId, color, columns, rows, connect, rated, invited } }];
}
