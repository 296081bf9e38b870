import { asPlayer } from '#principal';
import { cancelGame } from './cancel-game.js';
import type { GameEvent, PlayerId } from './events.js';
import { type Game, isUnfinished } from './game.js';
import { requireSeat } from './preconditions.js';
import { resign } from './resign.js';
import { hasFirstStayedAway, leaveAfterNoShow, timeOut } from './time-out.js';
import { type Now, timeLeft } from './time.js';

/** Ends a game on behalf of a player who is suspended or erased. */
export function forfeit(game: Game, playerId: PlayerId, now: Now): GameEvent[] {
  const leaver = { by: asPlayer(playerId) };
  if (hasFirstStayedAway(game, now)) return leaveAfterNoShow(game, requireSeat(game, leaver));
  if (!isUnfinished(game) || timeLeft(game, now) <= 0) return timeOut(game, now);
  return game.status === 'waiting' ? cancelGame(game, leaver, now) : resign(game, leaver, now);
}
