/** For each of a player's pairings: 1 if they began it, and -1 if their opponent did. */
export type Sides = readonly number[];

interface Seating {
  /** 1 if the player who was named first begins. */
  readonly side: number;
  /** How many of the two then begin or follow three times running, or three more times than not. */
  readonly unfair: number;
  /** How far that is from what both would like. It is below `MOST_STRAIN`. */
  readonly strain: number;
}

export const MOST_STRAIN = 8;

/** The better way to seat two players. If neither is, the first of them gets the side `otherwise`. */
export function seat(one: Sides, other: Sides, otherwise: number): Seating {
  const [preferred, swapped] = [otherwise, -otherwise].map((side) => ({
    side,
    unfair: Number(isUnfair(one, side)) + Number(isUnfair(other, -side)),
    strain: strainOf(one, side) + strainOf(other, -side),
  })) as [Seating, Seating];
  return (swapped.unfair - preferred.unfair || swapped.strain - preferred.strain) < 0 ? swapped : preferred;
}

function isUnfair(sides: Sides, next: number): boolean {
  return Math.abs(balanceOf(sides) + next) > 2 || (sides.at(-1) === next && sides.at(-2) === next);
}

/** A player would like to even out, and failing that to alternate. */
function strainOf(sides: Sides, next: number): number {
  return 2 * Number(balanceOf(sides) * next > 0) + Number(sides.at(-1) === next);
}

function balanceOf(sides: Sides): number {
  return sides.reduce((sum, side) => sum + side, 0);
}
