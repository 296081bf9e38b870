import { opponentOf, type Shape } from '#rules';
import { begin } from './create-game.js';
import type { GameEvent, RematchOffered } from './events.js';
import { type Game, termsOf } from './game.js';
import { takeFreeSeat } from './join-game.js';
import { type Caller, requireFinished, requireSeat, requireVersion } from './preconditions.js';
import { allowedTerms } from './rated-boards.js';
import { RematchDeclined } from './refusals.js';
import type { Now } from './time.js';

const MAX_DECLINES = 3;

/** How many rematches of a game have been declined, given the last that was offered. */
export function declinesUpTo(last: Game | undefined): number {
  return (last?.declinedBefore ?? 0) + Number(last?.status === 'cancelled' && last.reason === 'declined');
}

/** The first events of the new game, and the one that points to it from the old. */
export function offerRematch(
  game: Game,
  caller: Caller,
  rematchId: string,
  declinedBefore = 0,
  ratedBoards?: readonly Shape[],
): [GameEvent[], RematchOffered] {
  const color = requireSeat(game, caller);
  requireVersion(game, caller);
  requireFinished(game);
  if (declinedBefore >= MAX_DECLINES) throw new RematchDeclined();

  const seats = { playerId: game.players[color], color, invited: game.players[opponentOf(color)] };
  const rematch = {
    gameId: rematchId,
    first: opponentOf(game.first),
    rematchOf: game.id,
    bots: game.bots,
    ...(declinedBefore > 0 && { declinedBefore }),
  };
  const terms = allowedTerms(termsOf(game), ratedBoards);
  return [
    begin({ ...rematch, ...seats, ...terms, ...(game.computer && { computer: game.computer }) }),
    { type: 'RematchOffered', data: { color, rematchId } },
  ];
}

/** Asking again, or for a rematch that has begun, changes nothing. */
export function acceptRematch(game: Game, caller: Caller, rematch: Game, now: Now): GameEvent[] {
  requireSeat(game, caller);
  requireVersion(game, caller);
  return takeFreeSeat(rematch, caller.by, now);
}
