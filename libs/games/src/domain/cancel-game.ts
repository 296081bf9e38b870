import type { GameEvent } from './events.js';
import type { Game } from './game.js';
import {
  type Actor,
  requirePlayer,
  requireSeat,
  requireUnfinished,
  requireVersion,
} from './preconditions.js';
import { GameStarted } from './refusals.js';
import type { Now } from './time.js';

export function cancelGame(game: Game, actor: Actor, now: Now): GameEvent[] {
  const isInvited = requirePlayer(actor.by) === game.invited;
  if (!isInvited) requireSeat(game, actor);
  requireVersion(game, actor);
  requireUnfinished(game, now);
  if (game.status === 'playing') throw new GameStarted('cancel');

  return [{ type: 'GameCancelled', data: { reason: isInvited ? 'declined' : 'withdrawn' } }];
}
