import type { Pairing, PlayerRef } from '#client';

/** `nobody` will ever take the seat, which gives the other player a bye. */
type Entrant = PlayerRef | 'nobody' | 'undecided';

/** A place in a knockout's bracket, which has a pairing once both its entrants are known. */
export interface Match {
  readonly round: number;
  readonly board: number;
  readonly pairing?: Pairing;
  readonly entrants: readonly Entrant[];
  readonly winner: Entrant;
  /** The matches of the round before, less the byes of the first round. */
  readonly feeders: readonly Match[];
}

/** A match with the rows of the drawing that it spans: those of its feeders, or one of its own. */
export interface Placed {
  readonly match: Match;
  readonly row: number;
  readonly rows: number;
  /** Where its line goes from its middle, to reach the next round. */
  readonly line?: 'up' | 'down' | 'level';
  readonly isFed: boolean;
}

/** The final, and through it every match. */
export function treeOf(pairings: readonly Pairing[], rounds: number): Match {
  const byPlace = new Map(pairings.map((pairing) => [`${pairing.round}/${pairing.board}`, pairing]));

  function matchAt(round: number, board: number): Match {
    const pairing = byPlace.get(`${round}/${board}`);
    const before = round > 1 ? [2 * board - 1, 2 * board].map((place) => matchAt(round - 1, place)) : [];
    const entrants: Entrant[] = pairing
      ? [pairing.first, pairing.second ?? 'nobody']
      : [0, 1].map((side) => before[side]?.winner ?? 'nobody');
    const feeders = before.filter((match) => match.round > 1 || match.pairing?.second);
    const winner = seatedIn(byPlace.get(`${round + 1}/${Math.ceil(board / 2)}`), entrants);
    return { round, board, pairing, entrants, winner: winner ?? winnerOf(pairing, entrants), feeders };
  }
  return matchAt(rounds, 1);
}

/** An earlier release left a player in the next round, though their result was corrected to a loss. */
function seatedIn(next: Pairing | undefined, entrants: readonly Entrant[]): Entrant | undefined {
  const seated = [next?.first.id, next?.second?.id];
  return entrants.find((entrant) => typeof entrant === 'object' && seated.includes(entrant.id));
}

function winnerOf(pairing: Pairing | undefined, entrants: readonly Entrant[]): Entrant {
  if (!pairing) return entrants.every((entrant) => entrant === 'nobody') ? 'nobody' : 'undecided';
  if (!pairing.finished) return 'undecided';
  return (pairing.winner && pairing[pairing.winner]) ?? 'nobody';
}

/** How many rows it takes, drawn from that round on. */
export function heightOf({ round, feeders }: Match, from: number): number {
  return (round > from && feeders.reduce((sum, feeder) => sum + heightOf(feeder, from), 0)) || 1;
}

/** The match and all that lead to it from that round on, each round's from the top down. */
export function layOut(match: Match, from: number, row = 1, line?: Placed['line']): Placed[] {
  const [upper, lower] = match.round > from ? match.feeders : [];
  return [
    { match, row, rows: heightOf(match, from), line, isFed: upper !== undefined },
    ...(upper ? layOut(upper, from, row, lower ? 'down' : 'level') : []),
    ...(upper && lower ? layOut(lower, from, row + heightOf(upper, from), 'up') : []),
  ];
}

/** The fewest branches, all ending in one round, of which none is higher than `rows`. */
export function branchesOf(final: Match, from: number, rows: number): readonly Match[] {
  let branches = [final];
  while (branches.some((branch) => heightOf(branch, from) > rows))
    branches = branches.flatMap(({ feeders }) => feeders);
  return branches;
}
