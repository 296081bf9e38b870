import type { VNode } from 'preact';
import type { PlayerRef, Standing } from '#client';
import { DEFAULT_POINTS } from '#contract';
import { me } from '../state/accounts.js';
import { route, setQuery } from '../state/route.js';
import { useSeasons } from '../state/seasons.js';
import { useLobby } from '../state/streams.js';
import { useRead } from '../state/use-read.js';
import { EmbedSnippet } from '../ui/embed-snippet.js';
import { Card, Page } from '../ui/page.js';
import { type Pages, Steps, usePages } from '../ui/pager.js';
import { PlayerSearch } from '../ui/player-search.js';
import { pointsText } from '../ui/season-text.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { counted } from '../ui/words.js';
import { ZoneNote } from '../ui/zone-note.js';
import { chosenView, isOver, lastingRequest } from './chosen-view.js';
import { Download } from './download.js';
import { Filters } from './filters.js';
import { GroupsCard } from './groups-card.js';
import { ProvisionalSwitch } from './provisional-switch.js';
import { RankingTable } from './ranking-table.js';
import { type Listing, readListing, type Step } from './read-listing.js';
import { ReportCharts } from './report-charts.js';

export function RankingPage(): VNode {
  const view = chosenView();
  const { around } = route.value.query;
  const season = useSeasons().value?.find(({ id }) => id === view.ranking.season);
  const hasEnded = isOver(view, season);
  const pages = usePages<Step>([view.ranking, around]);

  const ranking = useRead(['ranking', view.ranking, around, pages.cursor], (client) =>
    readListing(client, view.ranking, { around, step: pages.cursor }),
  );
  const report = useRead(['ranking', 'report', view.report], (client) => client.report(view.report), {
    enabled: view.report !== undefined,
  });
  const shown = ranking.isChanging ? undefined : ranking.value?.filter;
  const charted = view.report && report.value?.days.some(({ games }) => games > 0) ? report.value : undefined;
  useLobby(['ranking'], ({ game }) => game.result !== null);

  return (
    <Page
      title="Ranking"
      lead={`${pointsText(season?.points ?? DEFAULT_POINTS)}.${hasEnded ? '' : ' It changes as games finish.'}`}
      actions={<Download request={view.ranking} />}
    >
      <Filters view={view} />
      <ZoneNote />
      <div class={charted ? 'split lopsided ranking-and-charts' : 'split'}>
        <div class="stack">
          <Card
            title={
              ranking.value
                ? counted(ranking.value.total, view.ranking.players ? 'bot' : 'player')
                : 'Players'
            }
          >
            <Find pages={pages} />
            {view.ranking.sort === 'rating' && <ProvisionalSwitch shown={shown} />}
            <Loaded read={ranking}>
              {(listing) =>
                listing.items.length > 0 ? (
                  <>
                    <RankingTable listing={listing} day={view.day} isChanging={ranking.isChanging} />
                    <RankingSteps
                      pages={pages}
                      first={around ? listing.items[0] : undefined}
                      next={listing.next}
                    />
                  </>
                ) : (
                  <Nobody listing={listing} hasEnded={hasEnded} />
                )
              }
            </Loaded>
            <EmbedSnippet
              title="Ranking"
              path="v1/rankings"
              query={lastingRequest(view, shown ?? view.ranking)}
              hasEnded={hasEnded}
            />
          </Card>
          {ranking.error === undefined && <GroupsCard ranking={view.ranking} />}
        </div>
        {charted && <ReportCharts report={charted} />}
      </div>
      {ranking.error === undefined && <Failure error={report.error} retry={report.reload} />}
    </Page>
  );
}

function Nobody({ listing: { total, filter }, hasEnded }: { listing: Listing; hasEnded: boolean }): VNode {
  if (filter.from && filter.to && filter.from >= filter.to)
    return <Empty title="The first day is after the last">Swap them to see that period.</Empty>;

  const needed =
    filter.provisional === false
      ? 'It takes an established rating, and a finished, rated game on this board and in this period.'
      : 'It takes one finished, rated game on this board and in this period.';
  if (hasEnded)
    return (
      <Empty title={total > 0 ? 'That player was not in this ranking' : 'Nobody was ranked here then'}>
        {needed}
      </Empty>
    );
  return (
    <Empty title={total > 0 ? 'That player is not in this ranking' : 'Nobody is ranked here yet'}>
      {needed} <a href="#/">Play one</a>.
    </Empty>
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
  function show(player: PlayerRef | undefined): void {
    pages.reset();
    setQuery({ around: player?.id, ...(player && { players: player.bot && 'bots' }) });
  }
  return (
    <PlayerSearch label="Find a player" button="Find" onPlayer={show}>
      {me.value && (
        <button type="button" onClick={() => show(me.value)}>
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
