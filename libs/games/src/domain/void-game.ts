import type { VoidReason } from '#contract';
import type { GameEvent } from './events.js';
import type { Game } from './game.js';
import { type Actor, requireFinished, requireVersion } from './preconditions.js';

export function voidGame(game: Game, actor: Actor, reason: VoidReason): GameEvent[] {
  requireVersion(game, actor);
  requireFinished(game);

  return game.voided ? [] : [{ type: 'GameVoided', data: { reason } }];
}

export function unvoidGame(game: Game, actor: Actor): GameEvent[] {
  requireVersion(game, actor);
  requireFinished(game);

  return game.voided ? [{ type: 'GameUnvoided', data: {} }] : [];
}
