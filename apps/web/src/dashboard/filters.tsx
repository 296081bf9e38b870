import type { VNode } from 'preact';
import type { RankingRequest, RankingSort } from '#client';
import { BOARDS } from '../state/chosen-setup.js';
import { route, setQuery } from '../state/route.js';
import { Choice, Select, TextField } from '../ui/fields.js';

const DAY_MS = 86_400_000;

const SORTS = [
  ['points', 'Points'],
  ['wins', 'Wins'],
  ['rating', 'Rating'],
] as const;

const PERIODS = [
  ['', 'All time'],
  ['1', 'Today (UTC)'],
  ['7', 'Last 7 days'],
  ['30', 'Last 30 days'],
  ['dates', 'Between dates…'],
] as const;

const dayOf = (time: number): string | undefined =>
  Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 10);

/** The filters live in the address, so that a view can be shared or left on a wall. */
export function chosenFilter(): Pick<RankingRequest, 'sort' | 'board' | 'from' | 'to'> {
  const { sort, board, period, from, until = '' } = route.value.query;
  const filter = { sort: sort as RankingSort | undefined, board };
  if (period === 'dates') return { ...filter, from, to: dayOf(Date.parse(until) + DAY_MS) };
  const isKnown = period && PERIODS.some(([days]) => days === period);
  return { ...filter, from: isKnown ? dayOf(Date.now() - (Number(period) - 1) * DAY_MS) : undefined };
}

export function Filters({ otherBoards }: { otherBoards: readonly string[] }): VNode {
  const { query } = route.value;
  const bind = (name: string, initial = ''): { value: string; onValue: (value: string) => void } => ({
    value: query[name] ?? initial,
    onValue: (value) => setQuery({ [name]: value }),
  });
  const boards = [
    ...new Set([...BOARDS.map(([board]) => board), ...otherBoards, ...(query.board ? [query.board] : [])]),
  ].map((board) => [board, board.replace(/(\d+)x(\d+)x(\d+)/, '$1 × $2, $3 in a line')] as const);

  return (
    <div class="row filters">
      <Choice label="Sort by" options={SORTS} {...bind('sort', 'points')} />
      <Select label="Board" options={[['', 'All boards'], ...boards]} {...bind('board')} />
      <Select label="Period" options={PERIODS} {...bind('period')} />
      {query.period === 'dates' && <TextField label="First day" type="date" {...bind('from')} />}
      {query.period === 'dates' && <TextField label="Last day" type="date" {...bind('until')} />}
    </div>
  );
}
