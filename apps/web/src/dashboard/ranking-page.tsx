import type { VNode } from 'preact';
import type { FourfoldClient, Ranking, RankingRequest, Standing } from '#client';
import { me, reader } from '../state/accounts.js';
import { route, setQuery } from '../state/route.js';
import { useAction } from '../state/use-action.js';
import { useLobby } from '../state/streams.js';
import { useRead } from '../state/use-read.js';
import { Card, Page } from '../ui/page.js';
import { type Pages, Steps, usePages } from '../ui/pager.js';
import { PlayerSearch } from '../ui/player-search.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { counted, PlayerLink } from '../ui/words.js';
import { chosenFilter, Filters } from './filters.js';
import { ReportCharts } from './report-charts.js';

const PAGE = 15;

/** A page further down, or the one above a player, for which the service has no cursor. */
type Step = { readonly cursor: string } | { readonly above: string };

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

async function readPage(client: FourfoldClient, request: RankingRequest, step?: Step): Promise<Ranking> {
  if (!step || 'cursor' in step) return client.ranking({ ...request, ...step, limit: PAGE });

  const ranking = await client.ranking({ ...request, around: step.above, limit: 2 * PAGE + 1 });
  const end = Math.max(
    PAGE,
    ranking.items.findIndex(({ player }) => player.id === step.above),
  );
  return { ...ranking, items: ranking.items.slice(end - PAGE, end) };
}

export function RankingPage(): VNode {
  const { sort, ...filter } = chosenFilter();
  const { around } = route.value.query;
  const request = { sort, ...filter, around };
  const pages = usePages<Step>(request);
  const isReversed = filter.from !== undefined && filter.to !== undefined && filter.from >= filter.to;

  const ranking = useRead(['ranking', request, pages.cursor], (client) =>
    readPage(client, request, pages.cursor),
  );
  const report = useRead(['ranking', 'report', filter], (client) => client.report(filter));
  const recent = useRead(['boards'], (client) => client.games({ status: 'finished', limit: 30 }));
  useLobby(['ranking'], ({ game }) => game.result !== null);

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
        <Card title={ranking.value ? counted(ranking.value.total, 'player') : 'Players'}>
          <Find pages={pages} />
          <Loaded read={ranking}>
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
                  <RankingSteps pages={pages} first={around ? items[0] : undefined} next={next} />
                </>
              ) : isReversed ? (
                <Empty title="The first day is after the last">Swap them to see that period.</Empty>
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

/** A page that was found by a player has pages above it, unless its `first` player is in the lead. */
function RankingSteps({
  pages,
  first,
  next,
}: {
  pages: Pages<Step>;
  first?: Standing;
  next: string | null;
}): VNode {
  const isAbove = pages.cursor !== undefined && 'above' in pages.cursor;
  const up = first && first.rank > 1 ? () => pages.forward({ above: first.player.id }) : undefined;
  const down = next === null ? undefined : () => pages.forward({ cursor: next });
  return isAbove ? (
    <Steps previous={up} next={pages.back} />
  ) : (
    <Steps previous={pages.back ?? up} next={down} />
  );
}

function Find({ pages }: { pages: Pages<Step> }): VNode {
  function show(around: string | undefined): void {
    pages.reset();
    setQuery({ around });
  }
  return (
    <PlayerSearch label="Find a player" button="Find" onPlayer={({ id }) => show(id)}>
      {me.value && (
        <button type="button" onClick={() => show(me.value?.id)}>
          Find me
        </button>
      )}
      {(route.value.query.around ?? pages.cursor) && (
        <button type="button" onClick={() => show(undefined)}>
          To the top
        </button>
      )}
    </PlayerSearch>
  );
}

/** Fetched and not linked, since in a closed club it takes a token. */
function Download({ request }: { request: RankingRequest }): VNode {
  const { run, error } = useAction({ changes: 'nothing' });

  async function download(): Promise<string> {
    const dialect = (0.5).toLocaleString().includes(',') ? 'semicolon' : 'comma';
    let caveat = '';
    const onStale = (events: number): void =>
      void (caveat = ` It is out of date: it lacks the last ${counted(events, 'event')}.`);
    const href = URL.createObjectURL(
      await reader.value.withOptions({ timeoutMs: 120_000, onStale }).rankingCsv({ ...request, dialect }),
    );
    Object.assign(document.createElement('a'), { href, download: 'ranking.csv' }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return `Downloaded ranking.csv.${caveat}`;
  }
  return (
    <div class="stack">
      <button onClick={() => run('Preparing the file…', download)}>Download CSV</button>
      <Failure error={error} />
    </div>
  );
}
