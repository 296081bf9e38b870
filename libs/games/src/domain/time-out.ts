import { opponentOf } from '#rules';
import type { GameCancelled, GameEvent } from './events.js';
import { colorToMove, type Game, haveBothMoved, isUnfinished } from './game.js';
import { won } from './outcomes.js';
import { type Now, timed, timeLeft } from './time.js';

/** Ends a game whose time has run out, and leaves any other alone. */
export function timeOut(game: Game, now: Now): GameEvent[] {
  if (!isUnfinished(game) || timeLeft(game, now) > 0) return [];
  if (game.status === 'waiting') return expire(game);

  const cancelled: GameCancelled = { type: 'GameCancelled', data: { reason: 'timeout' } };
  return [
    timed(haveBothMoved(game) ? won(game, opponentOf(colorToMove(game)), 'timeout') : cancelled, game, now),
  ];
}

/** Ends a game that is still waiting, and leaves any other alone. */
export function expire(game: Game): GameEvent[] {
  return game.status === 'waiting' ? [{ type: 'GameCancelled', data: { reason: 'expired' } }] : [];
}
