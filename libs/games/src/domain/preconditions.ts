import { type Color, COLORS } from '#rules';
import type { PlayerId } from './events.js';
import type { Game, PlayingGame, WaitingGame } from './game.js';
import { GameNotStarted, GameOver, NotAParticipant, VersionConflict } from './refusals.js';

/** Who acts on a game, and the version that they believe it is at. */
export interface Actor {
  readonly playerId: PlayerId;
  readonly expectedVersion?: number;
}

export function requireSeat(game: Game, { playerId }: Actor): Color {
  const color = COLORS.find((seat) => game.players[seat] === playerId);
  if (!color) throw new NotAParticipant();
  return color;
}

export function requireVersion(game: Game, { expectedVersion = game.version }: Actor): void {
  if (expectedVersion !== game.version) throw new VersionConflict(expectedVersion, game.version);
}

export function requireUnfinished(game: Game): asserts game is WaitingGame | PlayingGame {
  if (game.status === 'finished' || game.status === 'cancelled') throw new GameOver(game.status);
}

export function requirePlaying(game: Game): asserts game is PlayingGame {
  requireUnfinished(game);
  if (game.status === 'waiting') throw new GameNotStarted();
}
