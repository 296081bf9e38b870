import { asPlayer } from '#principal';
import { cancelGame } from './cancel-game.js';
import type { GameEvent, PlayerId } from './events.js';
import { type Game, isUnfinished } from './game.js';
import { resign } from './resign.js';
import { timeOut } from './time-out.js';
import { type Now, timeLeft } from './time.js';

/** Ends a game on behalf of a player who is suspended or erased. */
export function forfeit(game: Game, playerId: PlayerId, now: Now): GameEvent[] {
  if (!isUnfinished(game) || timeLeft(game, now) <= 0) return timeOut(game, now);
  const leaver = { by: asPlayer(playerId) };
  return game.status === 'waiting' ? cancelGame(game, leaver, now) : resign(game, leaver, now);
}
