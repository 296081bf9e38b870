import type { PlayerKind, RankingSort, Standing } from '#contract';
import type { Figure, TablePage } from '#http';

export function rankingPage(
  { sort = 'points', players }: { sort?: RankingSort; players?: PlayerKind },
  about: readonly string[],
): TablePage<Standing> {
  const kindOf = (figure: RankingSort): Figure<Standing>['kind'] => (figure === sort ? 'main' : 'detail');
  return {
    title: players === 'bots' ? 'Ranking of bots' : 'Ranking',
    about,
    figures: [
      { heading: 'Points', of: ({ points }) => points, kind: kindOf('points') },
      { heading: 'Played', of: ({ played }) => played, kind: 'plain' },
      { heading: 'Wins', of: ({ wins }) => wins, kind: kindOf('wins') },
      { heading: 'Draws', of: ({ draws }) => draws, kind: 'detail' },
      { heading: 'Losses', of: ({ losses }) => losses, kind: 'detail' },
      { heading: 'Rating', of: ({ rating }) => rating.toFixed(1), kind: kindOf('rating') },
    ],
    markOf: ({ suspended }) => (suspended ? 'suspended' : undefined),
    whenEmpty: 'Nobody is ranked here.',
  };
}
