import { nameText } from './name-text.js';
import type { GroupStanding, Standing } from './ranking.js';

const FIGURES = ['rank', 'points', 'played', 'wins', 'draws', 'losses'] as const;

/** The name comes last: it is the one column whose width on a screen cannot be told from its length. */
export function rankingTable(standings: readonly Standing[]): string {
  const headings = FIGURES.map((figure) => figure.charAt(0).toUpperCase() + figure.slice(1));
  const rows = standings.map((standing) =>
    line(
      [...FIGURES.map((figure) => standing[figure]), standing.rating.toFixed(1)],
      nameText(standing.player) + (standing.suspended ? ' (suspended)' : ''),
    ),
  );
  return [line([...headings, 'Rating'], 'Player'), ...rows].join('\n');
}

export function groupRankingTable(standings: readonly GroupStanding[]): string {
  const rows = standings.map(({ rank, meanPoints, points, members, played, group }) =>
    line([rank, meanPoints.toFixed(2), points, members, played], group.name ?? '(deleted group)'),
  );
  return [line(['Rank', 'Mean', 'Points', 'Size', 'Played'], 'Group'), ...rows].join('\n');
}

function line(cells: readonly (string | number)[], name: string): string {
  return [...cells.map((cell) => String(cell).padStart(6)), name].join('  ');
}
