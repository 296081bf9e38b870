import { nameText, type Page, type TieBreak, type TournamentStanding } from '#contract';
import { type CsvTable, pageText } from '#http';

const HEADINGS = {
  rank: 'Rank',
  score: 'Score',
  played: 'Played',
  wins: 'Wins',
  draws: 'Draws',
  losses: 'Losses',
  buchholzCut1: 'BH-C1',
  buchholz: 'BH',
  sonnebornBerger: 'SB',
};

const TIE_BREAKS: Record<TieBreak, string> = {
  ...HEADINGS,
  directEncounter: 'direct encounter',
  wins: 'wins',
};

const FIGURES = Object.keys(HEADINGS) as (keyof typeof HEADINGS)[];

export const STANDINGS_CSV: CsvTable<TournamentStanding> = {
  fileName: 'standings.csv',
  rowsARead: 1000,
  columns: {
    rank: ({ rank }) => rank,
    playerId: ({ player }) => player.id,
    name: ({ player }) => player.name,
    ...Object.fromEntries(
      FIGURES.map((figure) => [figure, (standing: TournamentStanding) => standing[figure]]),
    ),
    withdrawn: ({ withdrawn }) => withdrawn,
    decidedBy: ({ decidedBy }) => decidedBy,
    bot: ({ player }) => player.bot ?? false,
  },
};

/** The name comes last: it is the one column whose width on a screen cannot be told from its length. */
export function standingsText(page: Page<TournamentStanding>): string {
  const line = (cells: readonly (string | number)[], name: string): string =>
    [...cells.map((cell) => String(cell).padStart(6)), name].join('  ');
  const lineOf = (standing: TournamentStanding): string =>
    line(
      FIGURES.map((figure) => standing[figure]),
      nameOf(standing),
    );
  return pageText(page, (standings) =>
    [line(Object.values(HEADINGS), 'Player'), ...standings.map(lineOf)].join('\n'),
  );
}

function nameOf({ player, withdrawn, decidedBy }: TournamentStanding): string {
  const notes = [withdrawn && 'withdrawn', decidedBy && `ahead on ${TIE_BREAKS[decidedBy]}`].filter(Boolean);
  return `${nameText(player)}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;
}
