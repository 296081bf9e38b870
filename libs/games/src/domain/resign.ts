import { opponentOf } from '#rules';
import type { GameEvent } from './events.js';
import type { Game } from './game.js';
import { won } from './outcomes.js';
import { type Caller, requirePlaying, requireSeat, requireVersion } from './preconditions.js';
import { type Now, timed } from './time.js';

export function resign(game: Game, caller: Caller, now: Now): GameEvent[] {
  const color = requireSeat(game, caller);
  requireVersion(game, caller);
  requirePlaying(game, now);

  return [timed(won(game, opponentOf(color), 'resignation'), game, now)];
}
