/** Two vertices and a weight. */
export type Edge = [number, number, number];

/** A perfect matching: for each vertex, its partner. */
export type Matching = readonly number[];

const NONE = -1;

/** Of the moves that gain nothing, one in so many is made blindly, since the others can go round in circles. */
const BLIND = 40;

/**
 * Looks for so many perfect matchings with no edge in common. That is NP-hard, so it climbs hills, as Dinitz and Stinson do for
 * one-factorisations: it gives a vertex a partner in a round in which it has none, and undoes what is in the way. It gives up after
 * `effort` moves for each seat, and so can miss a schedule that exists.
 */
export function findSchedule(
  size: number,
  edges: readonly Edge[],
  rounds: number,
  effort: number,
): Matching[] | undefined {
  const neighbours = neighboursOf(size, usableEdges(size, edges, rounds));
  if (neighbours.some(({ length }) => length < rounds)) return undefined;

  const schedule = new Schedule(size, rounds);
  const below = sameRandomEveryTime();
  const anyOf = (items: readonly number[]): number => items[below(items.length)] as number;

  for (let moves = effort * size * rounds; moves > 0 && schedule.emptySeats.length > 0; moves--) {
    const seat = anyOf(schedule.emptySeats);
    const [round, one] = [Math.floor(seat / size), seat % size];
    const all = neighbours[one] as number[];
    const free = all.filter((other) => schedule.obstacles(round, one, other) === 0);
    const choice =
      free.length > 0 ? free : all.filter((other) => schedule.obstacles(round, one, other) === 1);
    schedule.pair(round, one, anyOf(free.length === 0 && below(BLIND) === 0 ? all : choice));
  }
  return schedule.emptySeats.length === 0 ? schedule.matchings() : undefined;
}

/** A vertex with no more edges than rounds needs them all. So one that is needed in every round has no use for its other edges. */
export function usableEdges(size: number, edges: readonly Edge[], rounds: number): Edge[] {
  const neighbours = neighboursOf(size, edges);
  const isTight = neighbours.map(({ length }) => length <= rounds);
  const needs = neighbours.map((others) => others.filter((other) => isTight[other]).length);
  const canSpare = (one: number, other: number): boolean =>
    Number(needs[one]) - Number(isTight[other]) < rounds;

  const usable = edges.filter(([one, other]) => canSpare(one, other) && canSpare(other, one));
  return usable.length < edges.length ? usableEdges(size, usable, rounds) : usable;
}

function neighboursOf(size: number, edges: readonly Edge[]): number[][] {
  const neighbours = Array.from({ length: size }, (): number[] => []);
  for (const [one, other] of edges) {
    (neighbours[one] as number[]).push(other);
    (neighbours[other] as number[]).push(one);
  }
  return neighbours;
}

/** A seat is a vertex in a round: `round * size + vertex`. */
class Schedule {
  readonly emptySeats: number[];
  private readonly partnerAt: Int16Array;
  private readonly roundOfPair: Int16Array;

  constructor(
    private readonly size: number,
    private readonly rounds: number,
  ) {
    this.emptySeats = Array.from({ length: size * rounds }, (_, seat) => seat);
    this.partnerAt = new Int16Array(size * rounds).fill(NONE);
    this.roundOfPair = new Int16Array(size * size).fill(NONE);
  }

  /** The other can be taken in this round, and the two can meet in another. */
  obstacles(round: number, one: number, other: number): number {
    return (
      Number(this.partnerAt[round * this.size + other] !== NONE) +
      Number(this.roundOfPair[one * this.size + other] !== NONE)
    );
  }

  pair(round: number, one: number, other: number): void {
    const otherRound = this.roundOfPair[one * this.size + other] as number;
    const rival = this.partnerAt[round * this.size + other] as number;
    if (otherRound !== NONE) this.part(otherRound, one, other);
    if (rival !== NONE) this.part(round, other, rival);

    for (const [vertex, partner] of bothWays(one, other)) {
      this.partnerAt[round * this.size + vertex] = partner;
      this.roundOfPair[vertex * this.size + partner] = round;
      this.emptySeats.splice(this.emptySeats.indexOf(round * this.size + vertex), 1);
    }
  }

  matchings(): Matching[] {
    return Array.from({ length: this.rounds }, (_, round) => [
      ...this.partnerAt.subarray(round * this.size, (round + 1) * this.size),
    ]);
  }

  private part(round: number, one: number, other: number): void {
    for (const [vertex, partner] of bothWays(one, other)) {
      this.partnerAt[round * this.size + vertex] = NONE;
      this.roundOfPair[vertex * this.size + partner] = NONE;
      this.emptySeats.push(round * this.size + vertex);
    }
  }
}

function bothWays(one: number, other: number): [number, number][] {
  return [
    [one, other],
    [other, one],
  ];
}

/** Park and Miller's generator. */
function sameRandomEveryTime(): (below: number) => number {
  let state = 1;
  return (below) => (state = (state * 48_271) % 2_147_483_647) % below;
}
