import type { Tournament, TournamentFormat, TournamentStanding } from '#contract';
import type { Figure, TablePage } from '#http';

const FORMATS: Record<TournamentFormat, string> = {
  'round-robin': 'Round robin',
  swiss: 'Swiss',
  knockout: 'Knockout',
};

const FIGURES: Figure<TournamentStanding>[] = [
  { heading: 'Score', of: ({ score }) => score, kind: 'main' },
  { heading: 'Played', of: ({ played }) => played, kind: 'plain' },
  { heading: 'Wins', of: ({ wins }) => wins, kind: 'detail' },
  { heading: 'Draws', of: ({ draws }) => draws, kind: 'detail' },
  { heading: 'Losses', of: ({ losses }) => losses, kind: 'detail' },
];

/** A past `moment` is named in place of how far the tournament has come. */
export function standingsPage(
  tournament: Tournament,
  moment: string | undefined,
): TablePage<TournamentStanding> {
  const { name, format } = tournament;
  return {
    title: name,
    about: [
      FORMATS[format],
      moment ?? stageOf(tournament),
      format === 'knockout' ? 'By the round reached' : 'By score, then tie-breaks',
    ],
    figures: FIGURES,
    markOf: ({ withdrawn }) => (withdrawn ? 'withdrawn' : undefined),
    whenEmpty: 'Nobody has entered.',
  };
}

function stageOf({ status, round, rounds }: Tournament): string {
  switch (status) {
    case 'open':
      return 'Not yet begun';
    case 'running':
      return `Standings in round ${Math.max(round, 1)} of ${String(rounds)}`;
    case 'finished':
      return 'Final standings';
    case 'cancelled':
      return 'Cancelled';
  }
}
