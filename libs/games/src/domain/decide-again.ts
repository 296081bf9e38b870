import { ADMIN, SYSTEM } from '#contract';
import { opponentOf } from '#rules';
import { cancelGame } from './cancel-game.js';
import { createGame, LONGEST_SIDE } from './create-game.js';
import { dropDisc } from './drop-disc.js';
import type { GameEvent, PlayerId, Timed } from './events.js';
import { colorToMove, creatorColor, type Game } from './game.js';
import { joinGame } from './join-game.js';
import { negotiateDraw } from './negotiate-draw.js';
import { GameNotFound } from './refusals.js';
import { offerRematch } from './rematch.js';
import { resign } from './resign.js';
import { timeOut } from './time-out.js';
import { earnedBy, type Now } from './time.js';
import { unvoidGame, voidGame } from './void-game.js';

type DatedEvent = GameEvent & { readonly at: string };

/**
 * What the rules make of the command that must have caused this event, were this actor to send it. A genuine event
 * comes out again, followed by whatever was recorded with it. For the first event of a rematch, `game` is the old one.
 */
export function decideAgain(game: Game | undefined, event: DatedEvent, actor: string): GameEvent[] {
  if (event.type === 'GameCreated' && !event.data.rematchOf)
    return game ? [] : createGame({ ...event.data, playerId: actor }, LONGEST_SIDE);
  if (!game) throw new GameNotFound();

  const now = timeAsRecorded(game, event);
  if (isTimeOut(event)) return actor === SYSTEM ? timeOut(game, now) : [];
  const player = { playerId: actor };
  const leaver = { playerId: actor === SYSTEM ? (forfeiter(game, event) ?? actor) : actor };

  switch (event.type) {
    case 'GameCreated':
      return offerRematch(game, player, event.data.gameId).flat();
    case 'PlayerJoined':
      return joinGame(game, player, now);
    case 'DiscDropped':
      return dropDisc(game, player, event.data.column, now);
    case 'DrawOffered':
      return negotiateDraw(game, player, 'offer', now);
    case 'DrawDeclined':
      return negotiateDraw(game, player, 'decline', now);
    case 'GameDrawn':
      return event.data.reason === 'agreement' ? negotiateDraw(game, player, 'accept', now) : [];
    case 'GameWon':
      return resign(game, leaver, now);
    case 'GameCancelled':
      return cancelGame(game, leaver, now);
    case 'GameVoided':
      return actor === ADMIN ? voidGame(game, {}, event.data.reason) : [];
    case 'GameUnvoided':
      return actor === ADMIN ? unvoidGame(game, {}) : [];
    case 'RematchOffered':
      return [];
    default:
      throw new Error('Its type is unknown.');
  }
}

export function isTimeOut({ data }: GameEvent): boolean {
  return 'reason' in data && (data.reason === 'timeout' || data.reason === 'expired');
}

/** On whose behalf the service ended a game with this event, if not for time. */
export function forfeiter(game: Game, event: GameEvent): PlayerId | null {
  if (event.type === 'GameWon') return game.players[opponentOf(event.data.winner)];
  if (event.type !== 'GameCancelled') return null;
  return event.data.reason === 'declined' ? game.invited : game.players[creatorColor(game)];
}

/**
 * The log has neither the outages nor the limit on waiting, so they are taken to be whatever explains the event.
 * No outage explains a player who gained time, or who lost more of it than went by.
 */
function timeAsRecorded(game: Game, event: DatedEvent): Now {
  const [from, at] = [Date.parse(game.countedFrom), Date.parse(event.at)];
  const abandonMs = isTimeOut(event) ? 0 : Infinity;
  const { remainingMs } = event.data as Timed;
  if (!game.clock || !remainingMs || isTimeOut(event)) return { at, outages: [], abandonMs };

  const color = colorToMove(game);
  const spent = game.clock.remainingMs[color] + earnedBy(event, game.clock) - remainingMs[color];
  return { at, outages: [{ from, to: at - spent }], abandonMs };
}
