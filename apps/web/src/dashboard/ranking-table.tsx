import type { VNode } from 'preact';
import type { Standing } from '#client';
import { me } from '../state/accounts.js';
import { addDays, longDayText } from '../state/days.js';
import { route } from '../state/route.js';
import { type Column, Table } from '../ui/table.js';
import { counted, PlayerLink } from '../ui/words.js';
import { useEarlierRanks } from './earlier-ranks.js';
import type { Listing } from './read-listing.js';

const RANK: Column<Standing> = {
  heading: 'Rank',
  cell: ({ rank }) => <span class={rank <= 3 ? 'rank top' : 'rank'}>{rank}</span>,
};

const FIGURES: Column<Standing>[] = [
  {
    heading: 'Player',
    cell: ({ player, suspended }) => (
      <>
        <PlayerLink player={player} /> {suspended && <span class="badge bad">Suspended</span>}
      </>
    ),
    class: 'name',
  },
  { heading: 'Points', cell: ({ points }) => <strong>{points}</strong>, class: 'number' },
  { heading: 'Played', cell: ({ played }) => played, class: 'number wide' },
  { heading: 'Won', cell: ({ wins }) => wins, class: 'number' },
  { heading: 'Drawn', cell: ({ draws }) => draws, class: 'number wide' },
  { heading: 'Lost', cell: ({ losses }) => losses, class: 'number wide' },
  { heading: 'Streak', cell: ({ streak }) => streak, class: 'number wide' },
  {
    heading: 'Rating',
    cell: ({ rating, provisional }) => `${rating.toFixed(1)}${provisional ? '?' : ''}`,
    class: 'number',
  },
];

interface Props {
  readonly listing: Listing;
  /** The day that it is of. */
  readonly day: string;
  /** The listing is still that of the last view, and perhaps of another day. */
  readonly isChanging: boolean;
}

export function RankingTable({ listing, day, isChanging }: Props): VNode {
  const { around } = route.value.query;
  const weekBefore = addDays(day, -7);
  const earlier = useEarlierRanks(listing, addDays(weekBefore, 1), !isChanging);
  const ranks = isChanging ? undefined : earlier.value;

  const week: Column<Standing> = {
    heading: 'Week',
    cell: ({ player, rank }) => ranks && <Movement from={ranks[player.id]} to={rank} />,
  };
  const isSought = ({ player: { id, name } }: Standing): boolean =>
    around ? id === around || name?.toLowerCase() === around.toLowerCase() : id === me.value?.id;
  // A phone has no room for both, beside a name.
  const spare = listing.filter.sort === 'wins' ? 'Points' : 'Won';
  const figures = FIGURES.map((column) =>
    column.heading === spare ? { ...column, class: 'number wide' } : column,
  );

  return (
    <div class="stack standings">
      <Table
        label="Ranking"
        columns={[RANK, week, ...figures]}
        rows={listing.items}
        keyOf={({ player }) => player.id}
        isCurrent={isSought}
      />
      <small class="muted">
        {listing.items.some(({ provisional }) => provisional) && 'A rating with ? is provisional. '}
        {earlier.error === undefined ? (
          weekBefore && `Week: places gained or lost since the end of ${longDayText(weekBefore)}.`
        ) : (
          <>
            The ranking of a week before cannot be read, so no movement is shown.{' '}
            <button class="quiet" onClick={earlier.reload}>
              Read it again
            </button>
          </>
        )}
      </small>
    </div>
  );
}

function Movement({ from, to }: { from: number | undefined; to: number }): VNode {
  if (from === undefined) return <span class="movement">new</span>;

  const places = Math.abs(from - to);
  const [way, arrow] = from > to ? ['up', '▲'] : ['down', '▼'];
  return (
    <span class={places > 0 ? `movement ${way}` : 'movement'}>
      <span aria-hidden="true">{places > 0 ? `${arrow}${places}` : '–'}</span>
      <span class="sr-only">{places > 0 ? `${way} ${counted(places, 'place')}` : 'no change'}</span>
    </span>
  );
}
