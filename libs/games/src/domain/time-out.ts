import { opponentOf } from '#rules';
import type { GameCancelled, GameDrawn, GameEvent, GameWon } from './events.js';
import { colorToMove, type Game, haveBothMoved, isUnfinished, type PlayingGame } from './game.js';
import { drawn, won } from './outcomes.js';
import { type Now, timed, timeLeft } from './time.js';

/** Ends a game whose time has run out, and leaves any other alone. */
export function timeOut(game: Game, now: Now): GameEvent[] {
  if (!isUnfinished(game) || timeLeft(game, now) > 0) return [];
  if (game.status === 'waiting') return expire(game);

  return [timed(outcomeOfFlag(game), game, now)];
}

function outcomeOfFlag(game: PlayingGame): GameCancelled | GameWon | GameDrawn {
  if (!haveBothMoved(game)) return { type: 'GameCancelled', data: { reason: 'timeout' } };

  const opponent = opponentOf(colorToMove(game));
  return game.board.hasRoomForLine(opponent) ? won(game, opponent, 'timeout') : drawn(game, 'timeout');
}

/** Ends a game that is still waiting, and leaves any other alone. */
export function expire(game: Game): GameEvent[] {
  return game.status === 'waiting' ? [{ type: 'GameCancelled', data: { reason: 'expired' } }] : [];
}
