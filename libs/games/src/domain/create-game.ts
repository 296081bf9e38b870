import { COMPUTER_ID } from '#contract';
import { InvalidBoard, isClassic, opponentOf, requirePlayable, RULES_EDITION, type Shape } from '#rules';
import { seatBots } from './bots.js';
import type { GameCreated, GameEvent } from './events.js';
import { OwnGame } from './refusals.js';

/** No setting allows more. */
export const LONGEST_SIDE = 200;

export function createGame(setup: GameCreated['data'], maxBoardSide: number): GameEvent[] {
  const {
    gameId,
    playerId,
    color,
    columns,
    rows,
    connect,
    rated,
    invited,
    unlisted,
    bots,
    clock,
    computer,
    first,
    playedAt,
    corrects,
    tournamentId,
    openingMoves,
  } = setup;

  if (invited === playerId) throw new OwnGame();
  requireBoard(setup, maxBoardSide);
  if (computer === 'perfect' && !isClassic(setup))
    throw new InvalidBoard(
      'The perfect computer plays only on 7 columns by 6 rows, with 4 in a line to win.',
    );

  const data = { gameId, playerId, color, columns, rows, connect, rated, invited, bots };
  const againstComputer = computer && { computer, rated: false, ...(first && { first }) };
  const recorded = playedAt && {
    playedAt,
    ...(corrects && { corrects }),
    ...(tournamentId && { tournamentId }),
    ...(openingMoves?.length && { openingMoves }),
  };
  return begin({
    ...data,
    ...(unlisted && { unlisted }),
    ...(clock && { clock }),
    ...recorded,
    ...againstComputer,
  });
}

export function requireBoard({ columns, rows, connect }: Shape, maxBoardSide: number): void {
  if (Math.max(columns, rows) > maxBoardSide) {
    throw new InvalidBoard(`A board can have at most ${maxBoardSide} columns and ${maxBoardSide} rows here.`);
  }
  requirePlayable({ columns, rows, connect });
}

/** The computer keeps nobody waiting. */
export function begin(data: GameCreated['data']): GameEvent[] {
  const created: GameCreated = {
    type: 'GameCreated',
    data: { ...seatBots(data), rulesEdition: RULES_EDITION },
  };
  if (!data.computer) return [created];
  return [created, { type: 'PlayerJoined', data: { playerId: COMPUTER_ID, color: opponentOf(data.color) } }];
}
