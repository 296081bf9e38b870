import { type Color, opponentOf } from '#rules';
import type { GameCancelled, GameDrawn, GameEvent, GameWon } from './events.js';
import {
  awaitsFirstPlayer,
  colorToMove,
  type Game,
  haveBothMoved,
  isUnfinished,
  type PlayingGame,
} from './game.js';
import { drawn, won } from './outcomes.js';
import { allowedMs, type Now, timed, timeLeft } from './time.js';

/** Ends a game whose time has run out, and leaves any other alone. `isSecondSeen` is about the time since it began. */
export function timeOut(game: Game, now: Now, { isSecondSeen = false } = {}): GameEvent[] {
  if (!isUnfinished(game) || timeLeft(game, now) > 0) return [];
  if (game.status === 'waiting') return expire(game);
  if (awaitsFirstPlayer(game)) return afterNoShow(game, now, isSecondSeen);

  // The clock stops when the time ran out, and not when that was noticed.
  const ranOut = { ...now, at: Date.parse(game.countedFrom) + (allowedMs(game) ?? 0), outages: [] };
  return [timed(outcomeOfFlag(game), game, ranOut)];
}

/** The second player has had no turn, so they win only if they are seen. For that they have as long again. */
function afterNoShow(game: PlayingGame, now: Now, isSecondSeen: boolean): GameEvent[] {
  if (isSecondSeen) {
    const { type, data } = won(game, opponentOf(colorToMove(game)), 'timeout');
    return [{ type, data: { ...data, seen: true } }];
  }
  const overdueMs = -timeLeft(game, now);
  return overdueMs < Number(allowedMs(game)) ? [] : [{ type: 'GameCancelled', data: { reason: 'timeout' } }];
}

export function hasFirstStayedAway(game: Game, now: Now): boolean {
  return awaitsFirstPlayer(game) && timeLeft(game, now) <= 0;
}

/** The first player has forfeited already, so their leaving wins the second nothing. A second who leaves forfeits too. */
export function leaveAfterNoShow(game: Game, color: Color): GameEvent[] {
  return color === colorToMove(game) ? [] : [{ type: 'GameCancelled', data: { reason: 'timeout', color } }];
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
