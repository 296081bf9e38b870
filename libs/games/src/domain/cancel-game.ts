import type { GameEvent } from './events.js';
import type { Game } from './game.js';
import {
  type Caller,
  requirePlayer,
  requireSeat,
  requireUnfinished,
  requireVersion,
} from './preconditions.js';
import { GameStarted } from './refusals.js';
import type { Now } from './time.js';

export function cancelGame(game: Game, caller: Caller, now: Now): GameEvent[] {
  const isInvited = requirePlayer(caller.by) === game.invited;
  if (!isInvited) requireSeat(game, caller);
  requireVersion(game, caller);
  requireUnfinished(game, now);
  if (game.status === 'playing') throw new GameStarted('cancel');

  return [{ type: 'GameCancelled', data: { reason: isInvited ? 'declined' : 'withdrawn' } }];
}
