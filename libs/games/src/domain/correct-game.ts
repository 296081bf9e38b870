import { opponentOf, type Shape } from '#rules';
import type { GameEvent } from './events.js';
import {
  type FinishedGame,
  type Game,
  isDecidedByDisc,
  isResultOnly,
  openingDiscsOf,
  termsOf,
} from './game.js';
import { type Caller, requireFinished, requireVersion } from './preconditions.js';
import { allowedTerms } from './rated-boards.js';
import { type GameRecord, winnerOf } from './record-game.js';
import { GameCorrected, GameInTournament, GameVoided, GameNotRecorded } from './refusals.js';

export type Changes = Partial<Omit<GameRecord, 'gameId' | 'bots' | 'corrects' | 'defaultWinner'>>;

/** What a correction stores in the old game. A game has one correction at most, so no two can count for it. */
export function voidAsCorrected(game: Game, caller: Caller, correctedBy: string): GameEvent {
  requireCorrectable(game, caller);
  return { type: 'GameVoided', data: { reason: 'mistake', correctedBy } };
}

/** The record of the game that takes this one's place. What the changes leave out stays as it was. */
export function correctedRecord(
  game: Game,
  caller: Caller,
  gameId: string,
  changes: Changes,
  ratedBoards: readonly Shape[] | undefined,
): GameRecord {
  // Or its tournament's table would disagree with the ranking.
  if (game.recorded && game.tournament) throw new GameInTournament();
  requireCorrectable(game, caller);
  const { shape } = game.board;
  const {
    first = game.players[game.first],
    second = game.players[opponentOf(game.first)],
    color = game.first,
    columns = shape.columns,
    rows = shape.rows,
    connect = shape.connect,
    // What an earlier edition left unrated stays so.
    rated = isResultOnly(game) ? game.rated : termsOf(game).rated,
    moves = game.moves,
    openingDiscs = Math.min(openingDiscsOf(game), moves.length),
    playedAt = game.createdAt,
    // A winner that the old moves gave is for the new ones to give.
    winner = isDecidedByDisc(game.result) ? undefined : winnerOf(game),
  } = changes;

  // It does not stop counting because the club has since stopped rating its board.
  const boards = game.rated ? ratedBoards?.concat(shape) : ratedBoards;
  const terms = allowedTerms({ columns, rows, connect, rated }, boards);
  const play = { moves, openingDiscs, winner, defaultWinner: winnerOf(game), playedAt };
  return { gameId, corrects: game.id, first, second, color, ...terms, ...play };
}

function requireCorrectable(game: Game, caller: Caller): asserts game is FinishedGame {
  requireVersion(game, caller);
  if (!game.recorded) throw new GameNotRecorded();
  requireFinished(game);
  if (game.correctedBy) throw new GameCorrected(game.correctedBy);
  if (game.voided) throw new GameVoided();
}
