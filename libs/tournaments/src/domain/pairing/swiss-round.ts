// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- the package has no types, and an import cannot name these
/// <reference path="./edmonds-blossom-fixed.d.ts" />
import match from 'edmonds-blossom-fixed';
import type { NewPairing } from '../events.js';
import type { Edge, Matching } from './look-ahead-schedule.js';
import { MOST_STRAIN, seat, type Sides } from './sides.js';

export interface Contender {
  readonly playerId: string;
  readonly score: number;
  readonly met: ReadonlySet<string>;
  readonly mayHaveBye: boolean;
  readonly sides: Sides;
}

export interface Graph {
  readonly size: number;
  readonly edges: Edge[];
  readonly roundOf: (matching: Matching) => NewPairing[];
}

interface Placed extends Contender {
  /** Within those who have this score. */
  readonly isInTopHalf: boolean;
}

/** Matching takes cubic time. So in a larger field each player is first offered only to so many neighbours. */
const FIELD = { small: 100, neighbours: 20 };

/** Of the distance in the line, what counts. */
const FAR = 24;
const SAME_HALF = 8;
const MOST_BLEMISH = MOST_STRAIN * 16 + SAME_HALF + FAR;

/** The heaviest weight goes with pairs² × gap³. It is safe for 500 pairs whose scores are 120 half points apart. */
const MOST_SPREAD = 500 ** 2 * 120 ** 3;

/**
 * Takes players by seed. Of the rounds in which nobody meets again or has a second bye, it gives the one with the fewest unfair sides,
 * then the lowest score for the bye, then the least sum of squared gaps between scores. It is empty if there is none.
 */
export function swissRound(contenders: readonly Contender[]): NewPairing[] {
  if (contenders.length < 2) return [];
  if (contenders.length % 2 === 1 && !contenders.some(({ mayHaveBye }) => mayHaveBye)) return [];
  const line = lineUp(contenders);

  for (let reach = line.length > FIELD.small ? FIELD.neighbours : line.length; ; reach *= 4) {
    const { pairings, unfair } = seatAll(line, heaviestMatching(edgesWithin(reach, line)));
    const isWhole = pairings.length === Math.ceil(line.length / 2);
    if ((isWhole && unfair === 0) || reach >= line.length) return isWhole ? pairings : [];
  }
}

/** The same choice as a graph, in which the rounds are the perfect matchings, and the better ones are heavier. */
export function graphOf(contenders: readonly Contender[]): Graph {
  const line = lineUp(contenders);
  return {
    size: line.length + (line.length % 2),
    edges: edgesWithin(line.length, line),
    roundOf: (matching) => seatAll(line, matching).pairings,
  };
}

/** Of those that are as large as can be. A vertex that is left over has the partner -1, or none. */
export function heaviestMatching(edges: Edge[]): Matching {
  return match(edges, true);
}

/** By score. Among equals the top half and the bottom half take turns, so that neighbours are the natural opponents. */
function lineUp(contenders: readonly Contender[]): Placed[] {
  const scores = [...new Set(contenders.map(({ score }) => score))].sort((a, b) => b - a);
  return scores.flatMap((score) => {
    const equals = contenders.filter((contender) => contender.score === score);
    const half = Math.floor(equals.length / 2);
    return equals.map((_, place) => {
      const isInTopHalf = place % 2 === 0 && place < 2 * half;
      const index = place === 2 * half ? place : Math.floor(place / 2) + (isInTopHalf ? 0 : half);
      return { ...(equals[index] as Contender), isInTopHalf };
    });
  });
}

function seatAll(line: readonly Placed[], partners: Matching): { pairings: NewPairing[]; unfair: number } {
  const games: NewPairing[] = [];
  const byes: NewPairing[] = [];
  let unfair = 0;

  for (const [index, one] of line.entries()) {
    const partner = partners[index] ?? -1;
    if (partner < index) continue;
    const other = line[partner];
    if (!other) {
      byes.push({ first: one.playerId, second: null });
      continue;
    }
    const seating = seat(one.sides, other.sides, games.length % 2 === 0 ? 1 : -1);
    const [first, second] = seating.side === 1 ? [one, other] : [other, one];
    games.push({ first: first.playerId, second: second.playerId });
    unfair += seating.unfair;
  }
  return { pairings: [...games, ...byes], unfair };
}

/** Each aim costs more than all lesser ones together can, and every sum is a whole number that a double holds exactly. The last vertex is the bye. */
function edgesWithin(reach: number, line: readonly Placed[]): Edge[] {
  const pairs = Math.ceil(line.length / 2);
  const stepsOf = scaleOf(line, pairs);
  const widestGap = stepsOf(line[0] as Placed);
  const perGap = pairs * MOST_BLEMISH + 1;
  const perByeScore = perGap * (pairs * widestGap ** 2 + 1);
  const perUnfair = perByeScore * (widestGap + 1);
  const weigh = (cost: number): number => 3 * perUnfair - cost;

  const edges: Edge[] = [];
  for (const [index, one] of line.entries()) {
    for (const [offset, other] of line.slice(index + 1, index + 1 + reach).entries()) {
      if (one.met.has(other.playerId)) continue;
      const { unfair, strain } = seat(one.sides, other.sides, 1);
      const blemish =
        16 * strain + SAME_HALF * Number(one.isInTopHalf === other.isInTopHalf) + Math.min(offset, FAR);
      edges.push([
        index,
        index + 1 + offset,
        weigh(perUnfair * unfair + perGap * (stepsOf(one) - stepsOf(other)) ** 2 + blemish),
      ]);
    }
    if (line.length % 2 === 1 && one.mayHaveBye)
      edges.push([
        index,
        line.length,
        weigh(perByeScore * stepsOf(one) + Math.min(line.length - 1 - index, FAR)),
      ]);
  }
  return edges;
}

/** How far a player is above the last. A step is half a point, unless long pairings have spread a large field too far for that. */
function scaleOf(line: readonly Placed[], pairs: number): (player: Placed) => number {
  const halvesOf = ({ score }: Placed): number => 2 * (score - Number(line.at(-1)?.score));
  let step = 1;
  while (pairs ** 2 * Math.ceil(halvesOf(line[0] as Placed) / step) ** 3 > MOST_SPREAD) step++;
  return (player) => Math.ceil(halvesOf(player) / step);
}
