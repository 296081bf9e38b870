import type { NewPairing } from './events.js';
import type { PlayerRecord } from './records.js';
import { isFinished, winnerOf } from './results.js';
import type { Pairing, Tournament } from './tournament.js';

/** Who goes on from a board of a knockout: a player, `null` for nobody, or `undefined` while that is not known. */
type Outcome = string | null | undefined;

export function outcomeOf(tournament: Tournament, pairing: Pairing): Outcome {
  return isFinished(tournament.terms, pairing) ? winnerOf(tournament, pairing) : undefined;
}

/** For each board of a round, also those that have no pairing. */
export function outcomesOf(tournament: Tournament, round: number): Outcome[] {
  const boards = (tournament.pairings[round - 1] ?? []).map((pairing): [number, Outcome] => [
    pairing.board,
    outcomeOf(tournament, pairing),
  ]);
  const known = new Map(boards);
  if (round <= 1) return [...known.values()];
  return inTwos(outcomesOf(tournament, round - 1)).map((both, index) => {
    if (known.has(index + 1)) return known.get(index + 1);
    return both.every((outcome) => outcome === null) ? null : undefined;
  });
}

/** The boards of a round that have no pairing, and whose players are known. The higher seed is first. */
export function seatsToFill(tournament: Tournament, round: number): NewPairing[] {
  const seeds = tournament.entries.map(({ playerId }) => playerId);
  const taken = new Set(tournament.pairings[round - 1]?.map(({ board }) => board));
  const comers = round === 1 ? drawOf(seeds) : outcomesOf(tournament, round - 1);

  const seats: NewPairing[] = [];
  for (const [index, both] of inTwos(comers).entries()) {
    if (both.includes(undefined) || taken.has(index + 1)) continue;
    const players = both.filter((outcome) => typeof outcome === 'string');
    const [first, second = null] = players.sort((a, b) => seeds.indexOf(a) - seeds.indexOf(b));
    if (first) seats.push({ first, second, ...(index !== seats.length && { board: index + 1 }) });
  }
  return seats;
}

/** A round of a knockout in which a correction has left a gap that can now be filled. */
export function roundWithGap(tournament: Tournament): number | undefined {
  if (tournament.terms.format !== 'knockout') return undefined;
  const rounds = tournament.pairings.map((_, index) => index + 1);
  return rounds.slice(1).find((round) => seatsToFill(tournament, round).length > 0);
}

/** The later pairings to which the winner of this one could come. */
export function pathFrom({ terms, pairings }: Tournament, { round, board }: Pairing): Pairing[] {
  if (terms.format !== 'knockout') return [];
  return pairings
    .slice(round)
    .flatMap((later, index) => later.filter((each) => each.board === Math.ceil(board / 2 ** (index + 1))));
}

/** Which of its players has a seat in the next round. */
export function seatedFrom(tournament: Tournament, pairing: Pairing): string | null {
  const next = pathFrom(tournament, pairing).find(({ round }) => round === pairing.round + 1);
  return [pairing.first, pairing.second].find((id) => id && [next?.first, next?.second].includes(id)) ?? null;
}

/** Nobody is out until they have lost, or their opponent has been seated in the next round. */
export function roundsSurvived(tournament: Tournament, { playerId, rounds }: PlayerRecord): number {
  const reached = rounds.findLastIndex(({ pairing }) => pairing);
  const pairing = rounds[reached]?.pairing;
  const through = pairing && (seatedFrom(tournament, pairing) ?? outcomeOf(tournament, pairing));
  return through === undefined || through === playerId ? tournament.pairings.length : reached;
}

/** If nobody has won a knockout, nobody is first. */
export function bestRankOf(tournament: Tournament): number {
  const { terms, status, pairings } = tournament;
  const isOver = terms.format === 'knockout' && status === 'finished';
  return isOver && outcomesOf(tournament, pairings.length).every((outcome) => outcome === null) ? 2 : 1;
}

/** The first round, placed so that the best seeds meet last. */
function drawOf(seeds: readonly string[]): Outcome[] {
  let places = [0];
  while (places.length < seeds.length)
    places = places.flatMap((seed, _, { length }) => [seed, 2 * length - 1 - seed]);
  return places.map((place) => seeds[place] ?? null);
}

function inTwos(outcomes: readonly Outcome[]): Outcome[][] {
  return Array.from({ length: outcomes.length / 2 }, (_, index) => outcomes.slice(2 * index, 2 * index + 2));
}
