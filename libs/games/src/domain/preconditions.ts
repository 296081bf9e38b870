import { type Color, COLORS } from '#rules';
import type { PlayerId } from './events.js';
import type { FinishedGame, Game, PlayingGame, WaitingGame } from './game.js';
import { GameNotFinished, GameNotStarted, GameOver, NotAParticipant, VersionConflict } from './refusals.js';

/** The version that a caller believes the game is at. */
export interface Expectation {
  readonly expectedVersion?: number;
}

export interface Actor extends Expectation {
  readonly playerId: PlayerId;
}

export function requireSeat(game: Game, { playerId }: Actor): Color {
  const color = COLORS.find((seat) => game.players[seat] === playerId);
  if (!color) throw new NotAParticipant();
  return color;
}

export function requireVersion(game: Game, { expectedVersion = game.version }: Expectation): void {
  if (expectedVersion !== game.version) throw new VersionConflict(expectedVersion, game.version);
}

export function requireUnfinished(game: Game): asserts game is WaitingGame | PlayingGame {
  if (game.status === 'finished' || game.status === 'cancelled') throw new GameOver(game.status);
}

export function requirePlaying(game: Game): asserts game is PlayingGame {
  requireUnfinished(game);
  if (game.status === 'waiting') throw new GameNotStarted();
}

export function requireFinished(game: Game): asserts game is FinishedGame {
  if (game.status !== 'finished') throw new GameNotFinished();
}
