import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RankingRequest, Standing } from '#client';
import { me, reader } from '../state/accounts.js';
import { route, setQuery } from '../state/route.js';
import { useAction } from '../state/use-action.js';
import { useInterval } from '../state/use-interval.js';
import { useLoad } from '../state/use-load.js';
import { useLobby } from '../state/use-lobby.js';
import { Form } from '../ui/fields.js';
import { Card, Page } from '../ui/page.js';
import { Pager, usePages } from '../ui/pager.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { counted, PlayerLink } from '../ui/words.js';
import { chosenFilter, Filters } from './filters.js';
import { ReportCharts } from './report-charts.js';

/** For voids and new names, which the lobby's stream does not carry. */
const REFRESH_MS = 30_000;

const COLUMNS: Column<Standing>[] = [
  { heading: 'Rank', cell: ({ rank }) => <span class={rank <= 3 ? 'rank top' : 'rank'}>{rank}</span> },
  { heading: 'Player', cell: ({ player }) => <PlayerLink player={player} />, class: 'name' },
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

export function RankingPage(): VNode {
  const { sort, ...filter } = chosenFilter();
  const { around } = route.value.query;
  const pages = usePages([sort, filter, around]);
  const request = { sort, ...filter, around, cursor: pages.cursor, limit: 15 };

  const ranking = useLoad((client) => client.ranking(request), [JSON.stringify(request)]);
  const report = useLoad((client) => client.report(filter), [JSON.stringify(filter)]);
  const recent = useLoad((client) => client.games({ status: 'finished', limit: 30 }), []);
  const refresh = (): void => [ranking, report].forEach(({ reload }) => reload());
  useLobby(refresh, ({ game }) => game.result !== null);
  useInterval(refresh, REFRESH_MS);

  const isSought = ({ player: { id, name } }: Standing): boolean =>
    around ? id === around || name?.toLowerCase() === around.toLowerCase() : id === me.value?.id;

  return (
    <Page
      title="Ranking"
      lead="A win is 3 points and a draw 1. It changes as games finish."
      actions={<Download request={{ sort, ...filter }} />}
    >
      <Filters
        otherBoards={
          recent.value?.items.map(({ columns, rows, connect }) => `${columns}x${rows}x${connect}`) ?? []
        }
      />
      <div class={report.value?.openings.length ? 'split lopsided' : 'split'}>
        <Card title={ranking.value ? counted(ranking.value.total, 'player') : 'Players'} actions={<Find />}>
          <Loaded load={ranking}>
            {({ items, total, next }) =>
              items.length > 0 ? (
                <>
                  <Table
                    label="Ranking"
                    columns={COLUMNS}
                    rows={items}
                    keyOf={({ player }) => player.id}
                    isCurrent={isSought}
                  />
                  {items.some(({ provisional }) => provisional) && (
                    <small class="muted">A rating with ? is provisional.</small>
                  )}
                  <Pager pages={pages} next={next} />
                </>
              ) : (
                <Empty title={total > 0 ? 'That player is not in this ranking' : 'Nobody is ranked here yet'}>
                  It takes one finished, rated game on this board and in this period.{' '}
                  <a href="#/">Play one</a>.
                </Empty>
              )
            }
          </Loaded>
        </Card>
        {report.value && <ReportCharts report={report.value} />}
      </div>
      {ranking.error === undefined && <Failure error={report.error} retry={report.reload} />}
    </Page>
  );
}

function Find(): VNode {
  const [name, setName] = useState('');
  return (
    <Form onSubmit={() => setQuery({ around: name.trim() })}>
      <input
        type="search"
        aria-label="Find a player"
        placeholder="Find a player"
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      {me.value && (
        <button type="button" onClick={() => setQuery({ around: me.value?.id })}>
          Find me
        </button>
      )}
      {route.value.query.around && (
        <button type="button" onClick={() => setQuery({ around: undefined })}>
          To the top
        </button>
      )}
    </Form>
  );
}

/** Fetched and not linked, since in a closed club it takes a token. */
function Download({ request }: { request: RankingRequest }): VNode {
  const { run, error } = useAction();

  async function download(): Promise<void> {
    const dialect = (0.5).toLocaleString().includes(',') ? 'semicolon' : 'comma';
    const href = URL.createObjectURL(
      await reader.value.withOptions({ timeoutMs: 120_000 }).rankingCsv({ ...request, dialect }),
    );
    Object.assign(document.createElement('a'), { href, download: 'ranking.csv' }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return (
    <div class="stack">
      <button onClick={() => run(download)}>Download CSV</button>
      <Failure error={error} />
    </div>
  );
}
