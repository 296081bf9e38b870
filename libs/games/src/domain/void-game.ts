import type { VoidReason } from '#contract';
import type { GameEvent } from './events.js';
import type { Game } from './game.js';
import { type Expectation, requireFinished, requireVersion } from './preconditions.js';

export function voidGame(game: Game, expectation: Expectation, reason: VoidReason): GameEvent[] {
  requireVersion(game, expectation);
  requireFinished(game);

  return game.voided ? [] : [{ type: 'GameVoided', data: { reason } }];
}

export function unvoidGame(game: Game, expectation: Expectation): GameEvent[] {
  requireVersion(game, expectation);
  requireFinished(game);

  return game.voided ? [{ type: 'GameUnvoided', data: {} }] : [];
}
