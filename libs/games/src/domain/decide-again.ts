import { asPlayer, type Principal } from '#principal';
import { opponentOf } from '#rules';
import { abortGame } from './abort-game.js';
import { adjudicate, annul, isEndedByAdmin } from './adjudicate.js';
import { callOff, leaverOf } from './call-off.js';
import { cancelGame } from './cancel-game.js';
import { createGame, LONGEST_SIDE } from './create-game.js';
import { dropDisc } from './drop-disc.js';
import { byEdition1, byEdition2 } from './earlier-rules.js';
import type { GameEvent, PlayerId, Timed } from './events.js';
import { awaitsFirstDisc, colorToMove, creatorColor, type Game, isUnfinished } from './game.js';
import { joinGame } from './join-game.js';
import { negotiateDraw } from './negotiate-draw.js';
import { startPairedAgain } from './paired-game.js';
import { requirePlayer } from './preconditions.js';
import { recordAgain } from './record-game.js';
import { GameNotFound } from './refusals.js';
import { offerRematch } from './rematch.js';
import { resign } from './resign.js';
import { timeOut } from './time-out.js';
import { earnedBy, mostMs, type Now } from './time.js';
import { unvoidGame, voidGame } from './void-game.js';

type DatedEvent = GameEvent & { readonly at: string };

/**
 * What the rules make of the command that must have caused this event, were it sent `by` them. A genuine event
 * comes out again, followed by whatever was recorded with it. For the first event of a rematch, `game` is the old one.
 */
export function decideAgain(game: Game | undefined, event: DatedEvent, by: Principal): GameEvent[] {
  if (isPartOfRecord(game, event)) return by.kind === 'admin' ? recordAgain(game, event) : [];
  if (event.type === 'GameCreated' && event.data.tournamentId)
    return !game && by.kind === 'system' ? startPairedAgain(event) : [];
  if (event.type === 'GameCreated' && !event.data.rematchOf)
    return game ? [] : createGame({ ...event.data, playerId: requirePlayer(by) }, LONGEST_SIDE);
  if (!game) throw new GameNotFound();

  const now = timeAsRecorded(game, event);
  const withdrawn = leaverOf(game, event);
  if (withdrawn) return by.kind === 'system' && game.tournament ? callOff(game, withdrawn, now) : [];
  // Who was seen is not in the log, so the event is taken at its word.
  const isSecondSeen = event.type === 'GameWon' && event.data.seen === true;
  if (isTimeOut(event)) return by.kind === 'system' ? timeOut(game, now, { isSecondSeen }) : [];
  if (isEndedByAdmin(event)) return endAgain(game, event, by, now);
  const leaver = by.kind === 'system' && forfeiter(game, event);
  const caller = { by: leaver ? asPlayer(leaver) : by };

  switch (event.type) {
    case 'GameCreated': {
      // The log does not have the rated boards of the time, so they are taken to be whatever explains the event.
      const { gameId, declinedBefore, rated } = event.data;
      return offerRematch(game, caller, gameId, declinedBefore, rated ? undefined : []).flat();
    }
    case 'PlayerJoined':
      return joinGame(game, caller, now, event.data.bot === true);
    case 'DiscDropped':
      return dropDisc(game, caller, event.data.column, now);
    case 'DrawOffered':
      return negotiateDraw(game, caller, 'offer', now);
    case 'DrawDeclined':
      return negotiateDraw(game, caller, 'decline', now);
    case 'GameDrawn':
      return event.data.reason === 'agreement' ? negotiateDraw(game, caller, 'accept', now) : [];
    case 'GameWon':
      return resign(game, caller, now);
    case 'GameCancelled':
      if (event.data.reason !== 'aborted') return cancelGame(game, caller, now);
      return by.kind === 'player' ? abortGame(game, caller, now) : [];
    case 'GameVoided':
      return by.kind === 'admin' ? voidGame(game, caller, event.data.reason) : [];
    case 'GameUnvoided':
      return by.kind === 'admin' ? unvoidGame(game, caller) : [];
    case 'RematchOffered':
      return [];
    default:
      throw new Error('Its type is unknown.');
  }
}

/** The same, by the edition of the rules that the event names. */
export function decideByItsRules(game: Game | undefined, event: DatedEvent, by: Principal): GameEvent[] {
  const decided = decideAgain(game, event, by);
  if (!game || (event.type !== 'GameWon' && event.type !== 'GameDrawn')) return decided;
  if (event.data.rulesEdition === 1) return decided.map((each) => byEdition1(game, each));
  if (event.data.rulesEdition === 2) return decided.map((each) => byEdition2(game, each));
  return decided;
}

function isPartOfRecord(game: Game | undefined, event: GameEvent): boolean {
  return event.type === 'GameCreated'
    ? event.data.playedAt !== undefined
    : game?.recorded === true && isUnfinished(game);
}

function endAgain(game: Game, event: GameEvent, by: Principal, now: Now): GameEvent[] {
  const isByTournament = by.kind === 'system' && game.tournament && event.type === 'GameCancelled';
  if (by.kind !== 'admin' && !isByTournament) return [];
  if (event.type === 'GameCancelled') return annul(game, { by }, now);
  return adjudicate(game, { by }, event.type === 'GameWon' ? event.data.winner : 'draw', now);
}

export function isTimeOut({ data }: GameEvent): boolean {
  return 'reason' in data && (data.reason === 'timeout' || data.reason === 'expired');
}

/** On whose behalf the service ended a game with this event, if not for time or for a tournament. */
export function forfeiter(game: Game, event: GameEvent): PlayerId | null {
  if (leaverOf(game, event)) return null;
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
  if (isTimeOut(event)) return { at, outages: [], abandonMs };
  if (!game.clock || awaitsFirstDisc(game)) return { at, outages: [{ from, to: at }], abandonMs };
  if (!remainingMs) return { at, outages: [], abandonMs };

  const color = colorToMove(game);
  // A full clock does not tell how long the move took.
  if (remainingMs[color] === mostMs(game.clock)) return { at, outages: [{ from, to: at }], abandonMs };
  const spent = game.clock.remainingMs[color] + earnedBy(event, game.clock) - remainingMs[color];
  return { at, outages: [{ from, to: at - spent }], abandonMs };
}
