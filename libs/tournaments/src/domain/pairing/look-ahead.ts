import type { NewPairing } from '../events.js';
import { sum } from '../records.js';
import { type Edge, findSchedule, type Matching, usableEdges } from './look-ahead-schedule.js';
import { type Contender, type Graph, graphOf, heaviestMatching } from './swiss-round.js';

/** Moves for each seat: to find how many rounds can be played, and to try one candidate. */
const EFFORT = { plan: 400, candidate: 100 };

/** Divided by the square of the field's size, how many candidates are tried: 55 for 12 players, and 7 for 32. */
const CANDIDATES = 8000;

/**
 * The best round after which as many of the `rounds` can be played as can be now. `fields` are the same players under ever looser
 * rules, and the last says what is possible. It is undefined if no more than one round is, which needs no looking ahead.
 */
export function lookAhead(
  fields: readonly (readonly Contender[])[],
  rounds: number,
): NewPairing[] | undefined {
  const graphs = fields.map(graphOf);
  const { size, edges: possible, roundOf } = graphs.at(-1) as Graph;
  const plan = longestSchedule(size, possible, rounds);
  if (!plan) return undefined;

  const usable = new Set(usableEdges(size, possible, plan.length).map(nameOf));

  function leavesTheRest(matching: Matching, later: number): boolean {
    const left = possible.filter((edge) => !isIn(matching, edge));
    return findSchedule(size, left, later, EFFORT.candidate) !== undefined;
  }

  function bestAmong(edges: Edge[], plan: Matching[]): Matching | undefined {
    for (const candidate of heaviestFirst(
      size,
      edges.filter((edge) => usable.has(nameOf(edge))),
      Math.floor(CANDIDATES / size ** 2),
    ))
      if (leavesTheRest(candidate, plan.length - 1)) return candidate;
    // Any round of the plan leaves the others.
    return plan
      .filter((matching) => edges.filter((edge) => isIn(matching, edge)).length === size / 2)
      .sort((a, b) => weightOf(b, edges) - weightOf(a, edges))[0];
  }
  return roundOf(
    graphs.reduce<Matching | undefined>(
      (best, { edges }) => best ?? bestAmong(edges, plan),
      undefined,
    ) as Matching,
  );
}

function longestSchedule(size: number, edges: readonly Edge[], rounds: number): Matching[] | undefined {
  if (rounds < 2) return undefined;
  return findSchedule(size, edges, rounds, EFFORT.plan) ?? longestSchedule(size, edges, rounds - 1);
}

/** Murty's method: each matching that is given splits those that remain by the first of its edges that they lack. */
function* heaviestFirst(size: number, all: Edge[], most: number): Generator<Matching> {
  const queue: { edges: Edge[]; matching: Matching; weight: number }[] = [];
  function offer(edges: Edge[]): void {
    const matching = heaviestMatching(edges);
    if (matching.filter((partner) => partner >= 0).length === size)
      queue.push({ edges, matching, weight: weightOf(matching, edges) });
  }

  offer(all);
  for (let given = 0; given < most; given++) {
    const best = queue.sort((a, b) => b.weight - a.weight).shift();
    if (!best) return;
    yield best.matching;

    let { edges } = best;
    for (const kept of best.edges.filter((edge) => isIn(best.matching, edge))) {
      const apart = edges.filter((edge) => edge === kept || !touch(edge, kept));
      if (apart.length < edges.length) offer(edges.filter((edge) => edge !== kept));
      edges = apart;
    }
  }
}

function nameOf([one, other]: Edge): string {
  return `${one}-${other}`;
}

function isIn(matching: Matching, [one, other]: Edge): boolean {
  return matching[one] === other;
}

function touch([a, b]: Edge, [c, d]: Edge): boolean {
  return a === c || a === d || b === c || b === d;
}

function weightOf(matching: Matching, edges: readonly Edge[]): number {
  return sum(edges.filter((edge) => isIn(matching, edge)).map(([, , weight]) => weight));
}
