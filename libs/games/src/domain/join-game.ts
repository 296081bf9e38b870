import { opponentOf } from '#rules';
import type { GameEvent } from './events.js';
import type { Game } from './game.js';
import { type Actor, requireUnfinished, requireVersion } from './preconditions.js';
import { GameFull, NotInvited, OwnGame } from './refusals.js';

export function joinGame(game: Game, actor: Actor): GameEvent[] {
  const { playerId } = actor;
  if (playerId === game.players[game.first]) throw new OwnGame();
  if (game.invited !== null && playerId !== game.invited) throw new NotInvited();
  requireVersion(game, actor);
  requireUnfinished(game);
  if (game.status === 'playing') throw new GameFull();

  return [{ type: 'PlayerJoined', data: { playerId, color: opponentOf(game.first) } }];
}
