import { balancedOpenings, isBalanced, type Opening } from '#contest';
import { CLASSIC } from '#rules';
import type { Tournament } from './tournament.js';

/** How many balanced positions the book has, without their mirror images. */
const POSITIONS = 479;

/** What chooses among the positions that have been used least. */
export interface Chance {
  /** It is new for each round, and is not stored. So nobody can know a round's openings before it is paired. */
  readonly seed: string;
  /** For verify: those that a round is said to have had. They are chosen again, if any seed could have chosen them. */
  readonly claimed?: readonly Opening[];
}

/** `game` counts from 0 within the pairing. */
export function openingOf(tournament: Tournament, pairing: number, game: number): Opening | undefined {
  return openingsOf(tournament, pairing)?.[Math.floor(game / 2)];
}

/** For pairings of up to so many games. Those that are added to a round get what it has. */
export function drawOpenings(
  tournament: Tournament,
  round: number,
  games: number,
  { seed, claimed = [] }: Chance,
): readonly Opening[] {
  const [neighbour] = tournament.pairings[round - 1] ?? [];
  const kept = neighbour && openingsOf(tournament, neighbour.id);
  if (kept) return kept;

  const candidates = new Map<string, Opening>();
  for (const opening of [...claimed.filter(isBalanced), ...balancedOpenings(seed, POSITIONS)]) {
    const position = positionOf(opening);
    if (!candidates.has(position)) candidates.set(position, opening);
  }
  const uses = usesIn(tournament);
  return [...candidates]
    .sort(([one], [other]) => (uses.get(one) ?? 0) - (uses.get(other) ?? 0))
    .slice(0, Math.ceil(games / 2))
    .map(([, opening]) => opening);
}

function openingsOf({ draws }: Tournament, pairing: number): readonly Opening[] | undefined {
  return draws?.findLast(({ firstPairing }) => firstPairing <= pairing)?.openings;
}

/** By position. A round that was taken back counts, since its players may have seen them. */
function usesIn({ draws = [] }: Tournament): Map<string, number> {
  const uses = new Map<string, number>();
  for (const position of draws.flatMap(({ openings }) => openings.map(positionOf)))
    uses.set(position, (uses.get(position) ?? 0) + 1);
  return uses;
}

/** It is the same for every order of moves that makes a position, or its mirror image. */
function positionOf(opening: Opening): string {
  const stacks = Array.from({ length: CLASSIC.columns }, (_, index) =>
    opening.flatMap((column, played) => (column === index + 1 ? played % 2 : [])).join(''),
  );
  return [stacks.join(), stacks.toReversed().join()].sort().join();
}
