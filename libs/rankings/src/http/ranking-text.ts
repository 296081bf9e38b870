import type { Ranking } from '#contract';
import { listText } from '#http';

const FIGURES = ['rank', 'points', 'played', 'wins', 'draws', 'losses'] as const;

/** The name comes last: it is the one column whose width on a screen cannot be told from its length. */
export function rankingText(ranking: Ranking): string {
  if (ranking.total === 0) return 'Nobody has finished a rated game yet.';

  const heading = line(
    FIGURES.map((figure) => figure.charAt(0).toUpperCase() + figure.slice(1)),
    'Player',
  );
  const rows = listText(ranking, (standing) =>
    line(
      FIGURES.map((figure) => standing[figure]),
      standing.player.name,
    ),
  );
  return `${heading}\n${rows}`;
}

function line(cells: readonly (string | number)[], name: string | null): string {
  return [...cells.map((cell) => String(cell).padStart(6)), name].join('  ');
}
