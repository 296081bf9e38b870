import { opponentOf } from '#rules';
import type { GameCancelled, GameDrawn, GameEvent, GameWon } from './events.js';
import { colorToMove, type Game, haveBothMoved, isUnfinished, type PlayingGame } from './game.js';
import { drawn, won } from './outcomes.js';
import { allowedMs, type Now, timed, timeLeft } from './time.js';

/** Ends a game whose time has run out, and leaves any other alone. */
export function timeOut(game: Game, now: Now): GameEvent[] {
  if (!isUnfinished(game) || timeLeft(game, now) > 0) return [];
  if (game.status === 'waiting') return expire(game);

  // The clock stops when the time ran out, and not when that was noticed.
  const ranOut = { ...now, at: Date.parse(game.countedFrom) + (allowedMs(game) ?? 0), outages: [] };
  return [timed(outcomeOfFlag(game), game, ranOut)];
}

function outcomeOfFlag(game: PlayingGame): GameCancelled | GameWon | GameDrawn {
  const opponent = opponentOf(colorToMove(game));
  if (!haveBothMoved(game))
    return game.tournament
      ? won(game, opponent, 'timeout')
      : { type: 'GameCancelled', data: { reason: 'timeout' } };

  return game.board.hasRoomForLine(opponent) ? won(game, opponent, 'timeout') : drawn(game, 'timeout');
}

/** Ends a game that is still waiting, and leaves any other alone. */
export function expire(game: Game): GameEvent[] {
  return game.status === 'waiting' ? [{ type: 'GameCancelled', data: { reason: 'expired' } }] : [];
}
