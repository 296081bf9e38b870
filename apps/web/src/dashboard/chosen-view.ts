import type { RankingRequest, RankingSort, ResultFilter, Season } from '#client';
import { chosenKind } from '../state/chosen-kind.js';
import { chosenDays, chosenPeriod, today } from '../state/chosen-period.js';
import { addDays } from '../state/days.js';
import { route } from '../state/route.js';

export interface View {
  readonly ranking: RankingRequest;
  /** A report cannot be had as it was published. */
  readonly report?: ResultFilter;
  /** The day at whose end the ranking is shown, if that has passed. */
  readonly pastDay?: string;
  /** That day, or else today. */
  readonly day: string;
}

export function earlierDay(a: string | undefined, b: string | undefined): string | undefined {
  return [a, b].sort()[0];
}

/** Whether no game that is still to be played can count in it. */
export function isOver({ pastDay, day, ranking: { to } }: View, season: Season | undefined): boolean {
  if (pastDay !== undefined || (to !== undefined && to <= day)) return true;
  return season !== undefined && Date.parse(season.to) <= Date.now();
}

/**
 * For a page that is left open for days, so the service is to say when today began. With no date to read, a zone would only
 * displace the season's own.
 */
export function lastingRequest({ pastDay }: View, request: RankingRequest): RankingRequest {
  if (!request.from && !request.to && !request.asOf) return { ...request, tz: undefined };
  const days = chosenDays();
  if (pastDay || days === undefined) return request;
  return { ...request, from: days === 1 ? 'today' : `today-${days - 1}` };
}

/** The filters live in the address, so that a view can be shared or left on a wall. */
export function chosenView(): View {
  const { sort, board, season, group, on, published, provisional } = route.value.query;
  const end = on && on < today() ? addDays(on, 1) : undefined;
  const pastDay = end && on;
  const asOf = published === 'true' ? end : undefined;
  const day = pastDay ?? today();
  const period = chosenPeriod(day);
  const filter = {
    players: chosenKind(),
    board,
    season,
    group,
    ...period,
    to: asOf ? period.to : earlierDay(period.to, end),
  };
  const isEstablishedOnly = sort === 'rating' && provisional !== 'true';

  return {
    ranking: {
      sort: sort as RankingSort | undefined,
      ...filter,
      asOf,
      provisional: isEstablishedOnly ? false : undefined,
    },
    report: asOf ? undefined : filter,
    pastDay,
    day,
  };
}
