import type { Outcome, PlayerKind } from '#contract';

/** Where a game stands in the order of play. */
export interface Point {
  /** In epoch milliseconds. */
  readonly playedAt: number;
  /** It orders the games of one instant: the position at which the game was entered, or the one that it corrects. */
  readonly place: number;
}

/** A finished, rated game. A node has one in memory for each, so it holds only what a figure needs. */
export interface Game extends Point {
  /** Of its result in the log. */
  readonly position: number;
  /** The player who began. */
  readonly first: string;
  readonly second: string;
  /** For the first player. */
  readonly outcome: Outcome;
  readonly board: string;
  /** Both players are. No game of a bot against a person is rated, so their ratings never touch. */
  readonly bots?: boolean;
  /** `null` for a result that was recorded without them. */
  readonly moves: number | null;
  readonly opening: number | null;
}

/** `from` and `to` are ISO times in UTC. */
export interface Filter {
  /** People, by default. */
  readonly players?: PlayerKind;
  readonly board?: string;
  readonly from?: string;
  readonly to?: string;
}

export type Seat = 'first' | 'second';

export const SEATS: readonly Seat[] = ['first', 'second'];

export const BEGINNING: Point = { playedAt: -Infinity, place: 0 };

export const FOR_OPPONENT: Record<Outcome, Outcome> = { win: 'loss', draw: 'draw', loss: 'win' };

export function outcomeFor({ outcome }: Game, seat: Seat): Outcome {
  return seat === 'first' ? outcome : FOR_OPPONENT[outcome];
}

export function isAmong(players: PlayerKind | undefined, { bots = false }: Game): boolean {
  return bots === (players === 'bots');
}

export function seatOf({ first, second }: Game, playerId: string): Seat | undefined {
  return first === playerId ? 'first' : second === playerId ? 'second' : undefined;
}

export function byPlay(a: Point, b: Point): number {
  return a.playedAt - b.playedAt || a.place - b.place;
}

export function earlier(a: Point | undefined, b: Point | undefined): Point | undefined {
  return !a || (b && byPlay(b, a) < 0) ? b : a;
}

/** A binary search, for a test that fails up to some index and passes from there on. */
export function firstIndex(length: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
