import type { Tournament, TournamentFormat, TournamentStanding } from '#client';
import type { Column } from '../ui/table.js';
import { PlayerLink } from '../ui/words.js';
import { pointsText } from './wording.js';

interface TieBreak {
  readonly name: string;
  readonly meaning: string;
  /** Unless the standings have no figure for it. */
  readonly column?: Column<TournamentStanding>;
}

const figure = (heading: string, field: keyof TournamentStanding, more = ''): Column<TournamentStanding> => ({
  heading,
  class: `number ${more}`,
  cell: (standing) => Number(standing[field]).toLocaleString(),
});

export const DECIDERS: Record<
  NonNullable<TournamentStanding['decidedBy']>,
  { name: string; short: string }
> = {
  buchholzCut1: { name: 'Buchholz cut 1', short: 'BH-C1' },
  buchholz: { name: 'Buchholz', short: 'BH' },
  sonnebornBerger: { name: 'Sonneborn-Berger', short: 'SB' },
  directEncounter: { name: 'Direct encounter', short: 'Direct' },
  wins: { name: 'Wins', short: 'Wins' },
};

const AHEAD_ON: Column<TournamentStanding> = {
  heading: 'Ahead on',
  class: 'decider',
  cell: ({ decidedBy }) =>
    decidedBy && <span data-short={DECIDERS[decidedBy].short}>{DECIDERS[decidedBy].name}</span>,
};

const SONNEBORN_BERGER: TieBreak = {
  name: 'Sonneborn-Berger (SB)',
  meaning: 'Each opponent’s score times the points made against them, added up.',
  column: figure('SB', 'sonnebornBerger', 'tie-break'),
};

/** In the order in which they apply. */
export const TIE_BREAKS: Record<TournamentFormat, readonly TieBreak[]> = {
  swiss: [
    {
      name: 'Buchholz cut 1 (BH-C1)',
      meaning: 'The sum of the opponents’ scores, without the lowest.',
      column: figure('BH-C1', 'buchholzCut1', 'tie-break'),
    },
    {
      name: 'Buchholz (BH)',
      meaning: 'The sum of the opponents’ scores.',
      column: figure('BH', 'buchholz', 'tie-break'),
    },
    SONNEBORN_BERGER,
  ],
  'round-robin': [
    { name: 'Direct encounter', meaning: 'The points from the games between those who are level.' },
    SONNEBORN_BERGER,
    { name: 'Wins', meaning: 'The number of games won.' },
  ],
  knockout: [],
};

export const PLAYER: Column<TournamentStanding> = {
  heading: 'Player',
  class: 'name',
  cell: ({ player, withdrawn }) => (
    <div>
      <PlayerLink player={player} /> {withdrawn && <span class="badge">Withdrawn</span>}
    </div>
  ),
};

export const SCORE: Column<TournamentStanding> = {
  heading: 'Score',
  class: 'number',
  cell: ({ score }) => <strong>{pointsText(score)}</strong>,
};

export function standingColumns(
  { format, round }: Tournament,
  rows: readonly TournamentStanding[],
): Column<TournamentStanding>[] {
  if (round === 0) return [PLAYER];
  return [
    figure('Rank', 'rank'),
    PLAYER,
    SCORE,
    figure('Played', 'played', 'wide'),
    figure('Won', 'wins', 'wide'),
    figure('Drawn', 'draws', 'wide'),
    figure('Lost', 'losses', 'wide'),
    ...TIE_BREAKS[format].flatMap(({ column }) => column ?? []),
    ...(rows.some(({ decidedBy }) => decidedBy) ? [AHEAD_ON] : []),
  ];
}
