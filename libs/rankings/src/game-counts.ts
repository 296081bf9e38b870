import type { GameCounts, Outcome } from '#contract';

/** Sums over some games. Outcomes are the first player's. `withMoves` leaves out the results that were recorded with none. */
export type Sums = Record<Outcome | 'moves' | 'withMoves', number>;

export function noSums(): Sums {
  return { win: 0, draw: 0, loss: 0, moves: 0, withMoves: 0 };
}

/** It changes the sums. */
export function addGame(sums: Sums, { outcome, moves }: { outcome: Outcome; moves: number | null }): Sums {
  sums[outcome]++;
  sums.moves += moves ?? 0;
  sums.withMoves += Number(moves !== null);
  return sums;
}

export function countsView({ win, draw, loss, moves, withMoves }: Sums): GameCounts {
  const games = win + draw + loss;
  return {
    games,
    firstPlayerWins: win,
    secondPlayerWins: loss,
    draws: draw,
    meanLength: withMoves === 0 ? null : mean(moves, withMoves),
  };
}

/** To 16 places, as Postgres divides, so that the last digit is that of `reporting.days`. */
function mean(sum: number, count: number): number {
  return Number(`${((BigInt(sum) * 10n ** 17n) / BigInt(count) + 5n) / 10n}e-16`);
}
