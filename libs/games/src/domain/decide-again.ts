import { ADMIN, SYSTEM } from '#contract';
import { opponentOf } from '#rules';
import { cancelGame } from './cancel-game.js';
import { createGame, LONGEST_SIDE } from './create-game.js';
import { dropDisc } from './drop-disc.js';
import type { GameEvent, PlayerId } from './events.js';
import type { Game } from './game.js';
import { joinGame } from './join-game.js';
import type { Actor } from './preconditions.js';
import { GameNotFound } from './refusals.js';
import { resign } from './resign.js';
import { unvoidGame, voidGame } from './void-game.js';

/**
 * What the rules make of the command that must have caused this event, were this actor to send it. A genuine event
 * comes out again, followed by whatever was recorded with it.
 */
export function decideAgain(game: Game | undefined, event: GameEvent, actor: string): GameEvent[] {
  if (event.type === 'GameCreated')
    return game ? [] : createGame({ ...event.data, playerId: actor }, LONGEST_SIDE);
  if (!game) throw new GameNotFound();
  const leaver = (): Actor => ({ playerId: actor === SYSTEM ? (forfeiter(game, event) ?? actor) : actor });

  switch (event.type) {
    case 'PlayerJoined':
      return joinGame(game, { playerId: actor });
    case 'DiscDropped':
      return dropDisc(game, { playerId: actor }, event.data.column);
    case 'GameWon':
      return resign(game, leaver());
    case 'GameCancelled':
      return cancelGame(game, leaver());
    case 'GameVoided':
      return actor === ADMIN ? voidGame(game, {}, event.data.reason) : [];
    case 'GameUnvoided':
      return actor === ADMIN ? unvoidGame(game, {}) : [];
    case 'GameDrawn':
    default:
      return [];
  }
}

/** On whose behalf the service ended a game with this event. */
export function forfeiter(game: Game, event: GameEvent): PlayerId | null {
  if (event.type === 'GameWon') return game.players[opponentOf(event.data.winner)];
  return event.type === 'GameCancelled' && event.data.reason === 'declined'
    ? game.invited
    : game.players[game.first];
}
