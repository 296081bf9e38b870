import type { Opening } from './openings.js';
import type { PlayedGame } from './referee.js';

/** Two programs, by their places in the list, and the opening that they play from both sides. */
export interface Fixture {
  /** Its place in the schedule. */
  readonly index: number;
  readonly pair: readonly [number, number];
  readonly opening: Opening;
}

/** In the first game `pair[0]` is the first player, and in the second `pair[1]`. */
export interface Encounter extends Fixture {
  readonly games: readonly [PlayedGame, PlayedGame];
}

/** All against all, one opening after another, so that a match which is stopped has treated all alike. */
export function* fixturesOf(programs: number, openings: readonly Opening[]): Generator<Fixture> {
  let index = 0;
  for (const opening of openings)
    for (let gap = 1; gap < programs; gap++)
      for (let one = 0; one + gap < programs; one++)
        yield { index: index++, pair: [one, one + gap], opening };
}
