import type { Principal } from '#principal';
import { opponentOf } from '#rules';
import { onJoining } from './bots.js';
import type { GameEvent } from './events.js';
import { creatorColor, type Game } from './game.js';
import { type Caller, requirePlayer, requireUnfinished, requireVersion } from './preconditions.js';
import { GameFull, NotInvited, OwnGame } from './refusals.js';
import type { Now } from './time.js';

export function joinGame(game: Game, caller: Caller, now: Now, isBot = false): GameEvent[] {
  const playerId = requirePlayer(caller.by);
  const creator = creatorColor(game);
  if (playerId === game.players[creator]) throw new OwnGame();
  if (game.invited !== null && playerId !== game.invited) throw new NotInvited();
  requireVersion(game, caller);
  requireUnfinished(game, now);
  if (game.status === 'playing') throw new GameFull();

  return [
    { type: 'PlayerJoined', data: { playerId, color: opponentOf(creator), ...onJoining(game, isBot) } },
  ];
}

/** Joins, if the game still waits for somebody else than its creator. Otherwise it changes nothing. */
export function takeFreeSeat(game: Game, by: Principal, now: Now, isBot = false): GameEvent[] {
  const playerId = requirePlayer(by);
  const isFree = game.status === 'waiting' && game.players[creatorColor(game)] !== playerId;
  return isFree ? joinGame(game, { by }, now, isBot) : [];
}
