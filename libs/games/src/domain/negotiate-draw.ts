import type { DrawAction } from '#contract';
import { type Color, opponentOf } from '#rules';
import type { DrawDeclined, DrawOffered, GameDrawn, GameEvent } from './events.js';
import type { Game, PlayingGame } from './game.js';
import { drawn } from './outcomes.js';
import { type Caller, requirePlaying, requireSeat, requireVersion } from './preconditions.js';
import { DrawAlreadyOffered, NoDrawOffer } from './refusals.js';
import { type Now, timed } from './time.js';

export function negotiateDraw(game: Game, caller: Caller, action: DrawAction, now: Now): GameEvent[] {
  const color = requireSeat(game, caller);
  requireVersion(game, caller);
  requirePlaying(game, now);

  return [timed(outcomeOf(action, game, color), game, now)];
}

function outcomeOf(
  action: DrawAction,
  game: PlayingGame,
  color: Color,
): DrawOffered | DrawDeclined | GameDrawn {
  const isOffered = game.drawOffer === opponentOf(color);
  if (action !== 'offer' && !isOffered) throw new NoDrawOffer();

  switch (action) {
    case 'accept':
      return drawn(game, 'agreement');
    case 'decline':
      return { type: 'DrawDeclined', data: { color } };
    case 'offer':
      // Offers that cross are an agreement.
      if (isOffered) return drawn(game, 'agreement');
      if (game.drawOffer === color || game.haveOffered.includes(color)) throw new DrawAlreadyOffered();
      return { type: 'DrawOffered', data: { color } };
  }
}
