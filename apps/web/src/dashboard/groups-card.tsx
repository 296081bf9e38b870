import type { VNode } from 'preact';
import type { GroupStanding, RankingRequest } from '#client';
import { useGroups } from '../state/groups.js';
import { hrefOf, route } from '../state/route.js';
import { useRead } from '../state/use-read.js';
import { Card } from '../ui/page.js';
import { Pager, usePages } from '../ui/pager.js';
import { Empty, Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';

const PAGE = 15;

const COLUMNS: Column<GroupStanding>[] = [
  { heading: 'Rank', cell: ({ rank }) => <span class={rank <= 3 ? 'rank top' : 'rank'}>{rank}</span> },
  {
    heading: 'Group',
    cell: ({ group: { id, name } }) => (
      <a href={hrefOf('ranking', { ...route.value.query, group: id, around: undefined })}>
        <bdi>{name ?? 'A deleted group'}</bdi>
      </a>
    ),
    class: 'name',
  },
  { heading: 'Mean', cell: ({ meanPoints }) => <strong>{meanPoints.toFixed(2)}</strong>, class: 'number' },
  { heading: 'Members', cell: ({ members }) => members, class: 'number' },
  { heading: 'Points', cell: ({ points }) => points, class: 'number wide' },
  { heading: 'Played', cell: ({ played }) => played, class: 'number wide' },
];

/** The chosen group is marked, and does not narrow it: a class wants to see where it stands among the others. */
export function GroupsCard({ ranking }: { ranking: RankingRequest }): VNode | null {
  const { players, board, season, from, to, tz, asOf } = ranking;
  const filter = { players, board, season, from, to, tz, asOf };
  const enabled = Boolean(useGroups().value?.length);
  const pages = usePages(filter);
  const read = useRead(
    ['ranking', 'groups', filter, pages.cursor],
    (client) => client.groupRanking({ ...filter, limit: PAGE, cursor: pages.cursor }),
    { enabled },
  );
  if (!enabled) return null;

  return (
    <Card title="Groups">
      <Loaded read={read}>
        {({ items, next }) =>
          items.length > 0 ? (
            <div class="stack standings">
              <Table
                label="Groups"
                columns={COLUMNS}
                rows={items}
                keyOf={({ group }) => group.id}
                isCurrent={({ group }) => group.id === ranking.group}
              />
              <small class="muted">
                Groups are ranked by mean points a member. One with no game counts as 0.
              </small>
              <Pager pages={pages} next={next} labels={['Higher groups', 'Lower groups']} />
            </div>
          ) : (
            <Empty title="No group is ranked here" />
          )
        }
      </Loaded>
    </Card>
  );
}
