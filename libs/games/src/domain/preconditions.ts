import { type Principal, requireUnsuspended } from '#principal';
import { type Color, COLORS } from '#rules';
import type { PlayerId } from './events.js';
import { type FinishedGame, type Game, isUnfinished, type PlayingGame, type WaitingGame } from './game.js';
import { GameNotFinished, GameNotStarted, GameOver, NotAParticipant, VersionConflict } from './refusals.js';
import { type Now, timeLeft } from './time.js';

/** As much of a caller as the rules need. */
export interface Caller {
  readonly by: Principal;
  /** The version that they believe the game is at. */
  readonly expectedVersion?: number;
}

export function requirePlayer(by: Principal): PlayerId {
  if (by.kind !== 'player') throw new NotAParticipant();
  requireUnsuspended(by);
  return by.playerId;
}

export function requireSeat(game: Game, { by }: Caller): Color {
  const playerId = requirePlayer(by);
  const color = COLORS.find((seat) => game.players[seat] === playerId);
  if (!color) throw new NotAParticipant();
  return color;
}

export function requireVersion(game: Game, { expectedVersion = game.version }: Caller): void {
  if (expectedVersion !== game.version) throw new VersionConflict(expectedVersion, game.version);
}

/** A game is over when its time is, though the event that says so comes a moment later. */
export function requireUnfinished(game: Game, now: Now): asserts game is WaitingGame | PlayingGame {
  if (!isUnfinished(game)) throw new GameOver(game.status);
  if (timeLeft(game, now) <= 0) throw new GameOver('out-of-time');
}

export function requirePlaying(game: Game, now: Now): asserts game is PlayingGame {
  requireUnfinished(game, now);
  if (game.status === 'waiting') throw new GameNotStarted();
}

export function requireFinished(game: Game): asserts game is FinishedGame {
  if (game.status !== 'finished') throw new GameNotFinished();
}
