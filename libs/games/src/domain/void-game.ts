import type { VoidReason } from '#contract';
import type { GameEvent } from './events.js';
import type { Game } from './game.js';
import { type Caller, requireFinished, requireVersion } from './preconditions.js';
import { GameCorrected } from './refusals.js';

export function voidGame(game: Game, caller: Caller, reason: VoidReason): GameEvent[] {
  requireVersion(game, caller);
  requireFinished(game);

  return game.voided ? [] : [{ type: 'GameVoided', data: { reason } }];
}

export function unvoidGame(game: Game, caller: Caller): GameEvent[] {
  requireVersion(game, caller);
  requireFinished(game);
  if (game.correctedBy) throw new GameCorrected(game.correctedBy);

  return game.voided ? [{ type: 'GameUnvoided', data: {} }] : [];
}
