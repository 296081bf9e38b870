import type { VNode } from 'preact';
import type { FourfoldClient, PlayerStats, RatingChange } from '#client';
import { GameList } from '../game/game-list.js';
import { accountOf, clientOf, me } from '../state/accounts.js';
import { go } from '../state/route.js';
import { chosenGame } from '../state/chosen-setup.js';
import { useAction } from '../state/use-action.js';
import { useLoad } from '../state/use-load.js';
import { useLobby } from '../state/use-lobby.js';
import { Chart } from '../ui/chart.js';
import { Card, Page } from '../ui/page.js';
import { Pager, usePages } from '../ui/pager.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { HeadToHead } from './head-to-head.js';
import { dayText } from './report-charts.js';

/** The curve is of this many games at most, from the first. */
const MAX_PAGES = 20;

async function readRatings(client: FourfoldClient, id: string): Promise<RatingChange[]> {
  const pages = [await client.ratings(id, { limit: 500 })];
  for (let cursor; (cursor = pages.at(-1)?.next) && pages.length < MAX_PAGES;)
    pages.push(await client.ratings(id, { limit: 500, cursor }));
  return pages.flatMap(({ items }) => items);
}

export function PlayerPage({ id }: { id: string }): VNode {
  const pages = usePages(id);
  const figures = useLoad((client) => Promise.all([client.playerStats(id), readRatings(client, id)]), [id]);
  const games = useLoad(
    (client) => client.games({ player: id, limit: 12, cursor: pages.cursor }),
    [id, pages.cursor],
  );
  useLobby(
    () => [figures, games].forEach(({ reload }) => reload()),
    ({ game }) => Object.values(game.players).some((player) => player?.id === id),
  );

  const action = useAction();
  const [player, challenger] = [figures.value?.[0].player, me.value];
  const challenge = player && challenger && !accountOf(player) && (
    <button
      class="primary"
      onClick={() =>
        action.run(async () =>
          go(`games/${(await clientOf(challenger).createGame({ ...chosenGame(), opponent: player.id })).id}`),
        )
      }
    >
      Challenge
    </button>
  );

  return (
    <Page title={player?.name ?? 'Player'} actions={challenge}>
      <Failure error={action.error} />
      <Loaded load={figures}>
        {([stats, ratings]) => (
          <>
            <Figures stats={stats} />
            <div class="split">
              <Card title="Rating">
                {ratings.length > 0 ? (
                  <Chart
                    title="Rating"
                    plot={{
                      kind: 'line',
                      axis: 'After each game',
                      labels: ratings.map(({ at }) => dayText(at)),
                      series: [{ label: 'Rating', data: ratings.map(({ rating }) => rating) }],
                    }}
                  />
                ) : (
                  <Empty title="No rated game yet">Everybody starts at 1500.</Empty>
                )}
              </Card>
              <Card title="Head to head">
                <HeadToHead id={id} ratings={ratings} />
              </Card>
            </div>
            <Card title="Games">
              <Loaded load={games}>
                {({ items, next }) => (
                  <>
                    {items.length > 0 ? <GameList games={items} /> : <Empty title="No games yet" />}
                    <Pager pages={pages} next={next} />
                  </>
                )}
              </Loaded>
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Figures({ stats }: { stats: PlayerStats }): VNode {
  const figures = {
    Rank: stats.rank ?? '–',
    Points: stats.points,
    [stats.provisional ? 'Rating, provisional' : 'Rating']: stats.rating.toFixed(1),
    'Won, drawn, lost': `${stats.wins}–${stats.draws}–${stats.losses}`,
    'Win rate': stats.played > 0 ? `${Math.round(100 * stats.winRate)}%` : '–',
    'Best streak': stats.bestStreak,
  };
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name} class="card">
          <dt class="muted">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
