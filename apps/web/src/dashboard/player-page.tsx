import type { VNode } from 'preact';
import type { FourfoldClient, PlayerStats, RatingChange } from '#client';
import { allItems, nameText } from '#contract';
import { PagedGames } from '../game/paged-games.js';
import { clientOf, isMe, me } from '../state/accounts.js';
import { go } from '../state/route.js';
import { chosenGame } from '../state/chosen-setup.js';
import { useAction } from '../state/use-action.js';
import { useLobby } from '../state/streams.js';
import { useRead } from '../state/use-read.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { Name, percentText } from '../ui/words.js';
import { ZoneNote } from '../ui/zone-note.js';
import { HeadToHead } from './head-to-head.js';
import { RatingChart } from './rating-chart.js';

/** The curve is of this many games at most, from the first. */
const MAX_GAMES = 10_000;

function readRatings(client: FourfoldClient, id: string): Promise<RatingChange[]> {
  return allItems((cursor) => client.ratings(id, { limit: 500, cursor }), MAX_GAMES);
}

/** `id` may be a name. */
export function PlayerPage({ id }: { id: string }): VNode {
  const figures = useRead(['player', id], (client) =>
    Promise.all([client.playerStats(id), readRatings(client, id)]),
  );
  const [player, challenger] = [figures.value?.[0].player, me.value];
  useLobby(['player', 'games'], ({ game }) =>
    [...Object.values(game.players), game.invited].some((seat) => seat?.id === player?.id),
  );

  const isSuspended = figures.value?.[0].suspended;

  const action = useAction();
  const challenge = player && challenger && !isMe(player) && !isSuspended && (
    <button
      class="primary"
      onClick={() =>
        action.run('Sending the challenge…', async () =>
          go(`games/${(await clientOf(challenger).createGame({ ...chosenGame(), opponent: player.id })).id}`),
        )
      }
    >
      Challenge
    </button>
  );

  return (
    <Page
      title={player ? nameText(player) : 'Player'}
      heading={player && <Name player={player} />}
      lead={
        isSuspended && (
          <>
            <span class="badge bad">Suspended</span> They keep their place, and cannot play.
          </>
        )
      }
      actions={challenge}
    >
      <ZoneNote />
      <Failure error={action.error} />
      <Loaded read={figures}>
        {([stats, ratings]) => (
          <>
            <Figures stats={stats} />
            <div class="split">
              <Card title="Rating">
                {ratings.length > 0 ? (
                  <RatingChart ratings={ratings} />
                ) : (
                  <Empty title="No rated game yet">Everybody starts at 1500.</Empty>
                )}
              </Card>
              <Card title="Head to head">
                <HeadToHead id={stats.player.id} ratings={ratings} />
              </Card>
            </div>
            <Card title="Games">
              <PagedGames filter={{ player: stats.player.id }}>
                <Empty title="No games yet" />
              </PagedGames>
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Figures({ stats }: { stats: PlayerStats }): VNode {
  const figures = {
    [stats.player.bot ? 'Rank among bots' : 'Rank']: stats.rank ?? '–',
    Points: stats.points,
    [stats.provisional ? 'Rating, provisional' : 'Rating']: stats.rating.toFixed(1),
    'Won, drawn, lost': `${stats.wins}–${stats.draws}–${stats.losses}`,
    'Win rate': percentText(stats.played > 0 ? stats.winRate : null),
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
