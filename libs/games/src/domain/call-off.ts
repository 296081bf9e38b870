import { asPlayer, SYSTEM } from '#principal';
import { opponentOf } from '#rules';
import { annul } from './adjudicate.js';
import type { GameCancelled, GameEvent, PlayerId } from './events.js';
import { type Game, haveBothMoved, isUnfinished } from './game.js';
import { won } from './outcomes.js';
import { requireSeat } from './preconditions.js';
import { hasFirstStayedAway, leaveAfterNoShow, timeOut } from './time-out.js';
import { type Now, timed, timeLeft } from './time.js';

/** A tournament ends a game that it no longer needs, or that of a `leaver` who has withdrawn. */
export function callOff(game: Game, leaver: PlayerId | undefined, now: Now): GameEvent[] {
  if (!isUnfinished(game)) return [];
  if (!leaver || game.status === 'waiting') return annul(game, { by: SYSTEM }, now);

  const color = requireSeat(game, { by: asPlayer(leaver) });
  if (hasFirstStayedAway(game, now)) return leaveAfterNoShow(game, color);
  if (!haveBothMoved(game))
    return [timed<GameCancelled>({ type: 'GameCancelled', data: { reason: 'annulled', color } }, game, now)];
  if (timeLeft(game, now) <= 0) return timeOut(game, now);

  const { type, data } = won(game, opponentOf(color), 'resignation');
  return [timed({ type, data: { ...data, withdrew: true as const } }, game, now)];
}

/** Whose withdrawal from the tournament this event says has ended the game. */
export function leaverOf(game: Game, { type, data }: GameEvent): PlayerId | null {
  if (type === 'GameWon' && data.withdrew) return game.players[opponentOf(data.winner)];
  return type === 'GameCancelled' && data.reason !== 'aborted' && data.color
    ? game.players[data.color]
    : null;
}
