import type { GameCounts, Outcome } from '#contract';

/** Sums over some games. Outcomes are the first player's. */
export type Sums = Record<Outcome | 'moves', number>;

export function noSums(): Sums {
  return { win: 0, draw: 0, loss: 0, moves: 0 };
}

export function addTo(total: Sums, { win, draw, loss, moves }: Sums): Sums {
  return {
    win: total.win + win,
    draw: total.draw + draw,
    loss: total.loss + loss,
    moves: total.moves + moves,
  };
}

export function countsView({ win, draw, loss, moves }: Sums): GameCounts {
  const games = win + draw + loss;
  return {
    games,
    firstPlayerWins: win,
    secondPlayerWins: loss,
    draws: draw,
    meanLength: games === 0 ? null : mean(moves, games),
  };
}

/** To 16 places, as Postgres divides, so that the last digit is that of `reporting.days`. */
function mean(sum: number, count: number): number {
  return Number(`${((BigInt(sum) * 10n ** 17n) / BigInt(count) + 5n) / 10n}e-16`);
}
