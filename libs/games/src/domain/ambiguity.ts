import { Temporal } from 'temporal-polyfill';
import type { Play } from './paired-record.js';
import { AmbiguousGame, RecordedByHand } from './record-refusals.js';

const HOUR_MS = 3_600_000;
const MOST_NAMED = 10;

/** No day of a record reaches further from its time. */
export const REACH_MS = 36 * HOUR_MS;

/** A game that is recorded already, with its winner in the terms of the record that it is compared with. */
export interface CountedGame extends Play {
  readonly gameId: string;
}

/** When a tournament may have set the result of a game that was played at this time. In epoch milliseconds. */
export function dayOf(time: number, zone: string | undefined): { from: number; to: number } {
  const local = Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(zone ?? 'UTC');
  const from = local.startOfDay().epochMilliseconds;
  const to = local.add({ days: 1 }).startOfDay().epochMilliseconds;

  // A bare date arrives as its midnight, and a sheet's as its noon.
  const isDate = time === from || local.toPlainTime().equals('12:00');
  if (!isDate) return { from: Math.min(from, time - 12 * HOUR_MS), to: Math.max(to, time + 12 * HOUR_MS) };
  // An evening's last result may be set after midnight, and zones run from UTC+14 to UTC-12.
  return zone ? { from, to: to + 4 * HOUR_MS } : { from: from - 14 * HOUR_MS, to: to + 12 * HOUR_MS };
}

/**
 * Gives a test of whether a tournament's game may be one that was played at this time. Its result was set that day, or later
 * by a tournament that was created before the game or soon after.
 */
export function mayBeOf(
  time: number,
  zone: string | undefined,
): (setAt: number, createdAt: number) => boolean {
  const { from, to } = dayOf(time, zone);
  return (setAt, createdAt) => setAt >= from && (setAt < to || createdAt <= time + REACH_MS);
}

/** Takes the counted games of the record's two players that `mayBeOf` its day. Another result may be the same game, misread. */
export function requireUnambiguous(play: Play, counted: readonly CountedGame[]): void {
  const [any] = counted;
  if (!any) return;

  const alike = alikeAmong(counted, play);
  throw new AmbiguousGame(alike[0] ?? any.gameId, alike);
}

/** The other way round: takes a tournament's game, and its players' games that were recorded by hand meanwhile. */
export function requireNotRecorded(play: Play, byHand: readonly CountedGame[]): void {
  const gameIds = new Set([...alikeAmong(byHand, play), ...byHand.map(({ gameId }) => gameId)]);
  if (gameIds.size > 0) throw new RecordedByHand([...gameIds].slice(0, MOST_NAMED));
}

/** Those with its result and no other moves, the most alike first. */
function alikeAmong(games: readonly CountedGame[], { winner, moves }: Play): string[] {
  const withResult = games.filter((game) => game.winner === winner);
  return [
    ...withResult.filter((game) => String(game.moves) === String(moves)),
    ...withResult.filter((game) => (game.moves.length === 0) !== (moves.length === 0)),
  ].map(({ gameId }) => gameId);
}
