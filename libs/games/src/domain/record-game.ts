import type { RecordedWinner } from '#contract';
import { ADMIN, asPlayer } from '#principal';
import { type Color, opponentOf } from '#rules';
import { adjudicate } from './adjudicate.js';
import { createGame, LONGEST_SIDE } from './create-game.js';
import { dropDisc } from './drop-disc.js';
import type { GameDrawn, GameEvent, GameWon, PlayerId, RecordedGameEvent, Terms } from './events.js';
import { replay } from './evolve.js';
import { colorToMove, type FinishedGame, type Game, nextGivenColumn } from './game.js';
import { joinGame } from './join-game.js';
import { InvalidRecord, RefusedRecord } from './record-refusals.js';
import type { Now } from './time.js';

const EARLIEST = Date.parse('1980-01-01T00:00:00Z');

/** Today's date may lie this far ahead, if it is read in another zone than it was meant in. */
const LEEWAY_MS = 86_400_000;

/** No time passes in a record. */
const TIMELESS: Now = { at: 0, outages: [], abandonMs: Infinity };

interface Setup extends Omit<Terms, 'clock'> {
  readonly gameId: string;
  readonly first: PlayerId;
  readonly second: PlayerId;
  readonly bots?: readonly PlayerId[];
  /** Of the first player. */
  readonly color: Color;
  readonly playedAt?: string;
  readonly corrects?: string;
  readonly tournamentId?: string;
}

export interface GameRecord extends Setup {
  readonly moves: readonly number[];
  /** How many of them were given. */
  readonly openingDiscs?: number;
  readonly winner?: RecordedWinner;
  /** In place of `winner`, but only if the moves do not end the game. */
  readonly defaultWinner?: RecordedWinner;
}

/** Plays a whole game through the decisions of a live one, on behalf of its players. `at` is the time of entry. */
export function recordGame(
  { moves, openingDiscs = 0, winner, defaultWinner, ...setup }: GameRecord,
  at: number,
  maxBoardSide: number,
): GameEvent[] {
  if (openingDiscs > moves.length)
    throw new InvalidRecord('openingDiscs', `must be at most ${moves.length}, the number of moves`);

  const events: GameEvent[] = [];
  function add(decided: GameEvent[], before?: Game): Game {
    // Not by spreading the event, which doubles the time that a game takes.
    const recorded = decided.map(({ type, data }, index) => ({
      type,
      data,
      version: events.length + index + 1,
      at: '',
    }));
    events.push(...decided);
    return replay(recorded as RecordedGameEvent[], before) as Game;
  }

  let game = add(open({ ...setup, openingMoves: moves.slice(0, openingDiscs) }, at, maxBoardSide));
  game = add(join(game), game);
  for (const column of moves) game = add(move(game, column), game);

  const awarded = winner ?? defaultWinner;
  if (game.status === 'finished') requireAgreement(game, winner);
  else if (awarded) add(award(game, awarded), game);
  else if (moves.length === 0) throw new InvalidRecord('winner', 'is required, since there are no moves');
  else throw new InvalidRecord('winner', 'is required, since the moves do not end the game');
  return events;
}

/** What `recordGame` gives at the point where this event stands. */
export function recordAgain(game: Game | undefined, event: GameEvent & { at: string }): GameEvent[] {
  if (event.type === 'GameCreated') {
    const { playerId: first, invited: second } = event.data;
    return !game && second ? open({ ...event.data, first, second }, Date.parse(event.at), LONGEST_SIDE) : [];
  }
  const begun = game as Game;
  if (event.type === 'PlayerJoined') return join(begun);
  const given = nextGivenColumn(begun);
  if (given) return move(begun, given);
  if (event.type === 'DiscDropped') return move(begun, event.data.column);
  return event.type === 'GameWon' || event.type === 'GameDrawn' ? award(begun, winnerIn(event)) : [];
}

export function winnerOf({ result, first }: FinishedGame): RecordedWinner {
  if (!result.winner) return 'draw';
  return result.winner === first ? 'first' : 'second';
}

export function winnerIn({ type, data }: GameWon | GameDrawn): RecordedWinner {
  if (type === 'GameDrawn') return 'draw';
  return data.winner === data.first ? 'first' : 'second';
}

function open(
  setup: Setup & { readonly openingMoves?: readonly number[] },
  at: number,
  maxBoardSide: number,
): GameEvent[] {
  const { gameId, first: playerId, second: invited, color, columns, rows, connect, rated } = setup;
  const { bots, corrects, tournamentId, openingMoves } = setup;
  if (playerId === invited)
    throw new RefusedRecord('own-game', 'The first and the second player are the same.');
  const played = setup.playedAt ? Date.parse(setup.playedAt) : at;
  if (played < EARLIEST || played > at + LEEWAY_MS)
    throw new InvalidRecord('playedAt', 'must be from 1980 on, and not in the future');

  const playedAt = new Date(Math.min(played, at)).toISOString();
  return createGame(
    {
      gameId,
      playerId,
      color,
      columns,
      rows,
      connect,
      rated,
      invited,
      bots,
      playedAt,
      corrects,
      tournamentId,
      openingMoves,
    },
    maxBoardSide,
  );
}

function join(game: Game): GameEvent[] {
  return joinGame(game, { by: asPlayer(String(game.invited)) }, TIMELESS);
}

function move(game: Game, column: number): GameEvent[] {
  const played = game.moves.length;
  if (game.status === 'finished')
    throw new RefusedRecord('game-over', `Move ${played} ends the game, and more moves follow it.`);
  try {
    return dropDisc(game, { by: asPlayer(String(game.players[colorToMove(game)])) }, column, TIMELESS);
  } catch (error) {
    const { code, message } = error as RefusedRecord;
    throw new RefusedRecord(code, `Move ${played + 1}: ${message}`);
  }
}

function award(game: Game, winner: RecordedWinner): GameEvent[] {
  const colors = { first: game.first, second: opponentOf(game.first), draw: 'draw' } as const;
  return adjudicate(game, { by: ADMIN }, colors[winner], TIMELESS);
}

function requireAgreement(game: FinishedGame, winner: RecordedWinner | undefined): void {
  const byMoves = winnerOf(game);
  if (!winner || winner === byMoves) return;
  const outcome = byMoves === 'draw' ? 'it is a draw' : `the ${byMoves} player wins`;
  const advice = game.corrects ? '. Send a winner and moves that agree, or an empty list of moves' : '';
  throw new InvalidRecord('winner', `is ${winner}, but by the moves ${outcome}${advice}`);
}
