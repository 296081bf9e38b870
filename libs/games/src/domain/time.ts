import type { TimeControl, Timed } from './events.js';
import { awaitsFirstDisc, colorToMove, haveBothMoved, type PlayingGame, type WaitingGame } from './game.js';

/** All that a decision may know of time. */
export interface Now {
  /** In epoch milliseconds. */
  readonly at: number;
  /** The stretches in which no command could be stored: oldest first, and apart from each other. */
  readonly outages: readonly { readonly from: number; readonly to: number }[];
  /** How long a game may wait for a player when no clock runs. */
  readonly abandonMs: number;
}

/** How long the awaited player still has to join or move. None or less, once it has run out. */
export function timeLeft(game: WaitingGame | PlayingGame, now: Now): number {
  const allowed = game.status === 'playing' ? allowedMs(game) : undefined;
  return (allowed ?? now.abandonMs) - servedSince(Date.parse(game.countedFrom), now);
}

/** What the player to move had at `countedFrom`, by their clock and by the time to show up, if either runs. */
export function allowedMs(game: PlayingGame): number | undefined {
  const { clock, tournament } = game;
  const remaining = clock?.remainingMs[colorToMove(game)];
  if (!tournament?.showUpMs || haveBothMoved(game)) return remaining;
  if (!clock || awaitsFirstDisc(game)) return tournament.showUpMs;

  // Talk of a draw reads the clock, so the clock tells how much of that time has gone.
  return Number(remaining) - Math.max(0, clock.initialSeconds * 1000 - tournament.showUpMs);
}

/** Of the player to move, in a game that has a clock. */
export function clockLeft(game: PlayingGame, now: Now): number {
  const spent = awaitsFirstDisc(game) ? 0 : servedSince(Date.parse(game.countedFrom), now);
  return Number(game.clock?.remainingMs[colorToMove(game)]) - spent;
}

/** The event with the time left added, if a clock runs, or starts with it. */
export function timed<Event extends { type: string; data: Timed }>(
  event: Event,
  game: PlayingGame,
  now: Now,
): Event {
  if (!game.clock || (awaitsFirstDisc(game) && event.type !== 'DiscDropped')) return event;

  const left = Math.min(Math.max(0, clockLeft(game, now)) + earnedBy(event, game.clock), mostMs(game.clock));
  return {
    ...event,
    data: { ...event.data, remainingMs: { ...game.clock.remainingMs, [colorToMove(game)]: left } },
  };
}

/** Only a move earns the increment. In milliseconds. */
export function earnedBy({ type }: { type: string }, { incrementSeconds }: TimeControl): number {
  return type === 'DiscDropped' ? incrementSeconds * 1000 : 0;
}

export function mostMs({ maxSeconds = Infinity }: TimeControl): number {
  return maxSeconds * 1000;
}

/** The latest instant since which the service has been up for this long. */
export function servedFor(milliseconds: number, { at, outages }: Now): number {
  let since = at - milliseconds;
  for (const { from, to } of outages.toReversed()) {
    if (to <= since) break;
    since -= Math.max(0, Math.min(to, at) - from);
  }
  return since;
}

export function servedSince(since: number, { at, outages }: Now): number {
  return outages.reduce(
    (served, { from, to }) => served - Math.max(0, Math.min(to, at) - Math.max(from, since)),
    Math.max(0, at - since),
  );
}
