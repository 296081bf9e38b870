import type { RankingRequest, RankingSort, ResultFilter } from '#client';
import { chosenPeriod, today } from '../state/chosen-period.js';
import { addDays } from '../state/days.js';
import { route } from '../state/route.js';

export interface View {
  readonly ranking: RankingRequest;
  readonly report: ResultFilter;
  /** The day at whose end the ranking is shown, if that has passed. */
  readonly pastDay?: string;
  /** That day, or else today. */
  readonly day: string;
}

/** The filters live in the address, so that a view can be shared or left on a wall. */
export function chosenView(): View {
  const { sort, board, season, on, provisional } = route.value.query;
  const asOf = on && on < today() ? addDays(on, 1) : undefined;
  const pastDay = asOf && on;
  const day = pastDay ?? today();
  const filter = { board, season, ...chosenPeriod(day) };
  const isEstablishedOnly = sort === 'rating' && provisional !== 'true';

  return {
    ranking: {
      sort: sort as RankingSort | undefined,
      ...filter,
      asOf,
      provisional: isEstablishedOnly ? false : undefined,
    },
    // A report cannot look back, so it only stops there.
    report: { ...filter, to: [filter.to, asOf].sort()[0] },
    pastDay,
    day,
  };
}
