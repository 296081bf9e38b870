import type { VNode } from 'preact';
import type { GameStatus } from '#client';
import { GameList } from '../game/game-list.js';
import { useInterval } from '../state/use-interval.js';
import { useLoad } from '../state/use-load.js';
import { useLobby } from '../state/use-lobby.js';
import { Card, Page } from '../ui/page.js';
import { Pager, usePages } from '../ui/pager.js';
import { Empty, Loaded } from '../ui/states.js';

/** The lobby's stream has no moves, so the small boards are read again this often. */
const REFRESH_MS = 5000;

export function WatchPage(): VNode {
  const pages = usePages('finished');
  const load = useLoad(
    (client) => {
      const list = (status: GameStatus, cursor?: string): ReturnType<typeof client.games> =>
        client.games({ status, cursor, limit: 12 });
      return Promise.all([list('playing'), list('waiting'), list('finished', pages.cursor)]);
    },
    [pages.cursor],
  );
  useLobby(load.reload);
  useInterval(load.reload, REFRESH_MS);

  return (
    <Page title="Watch" lead="Follow a game as it is played, or replay any other.">
      <Loaded load={load}>
        {([playing, waiting, finished]) => (
          <>
            <Card title="Live now">
              {playing.items.length > 0 ? (
                <GameList games={playing.items} />
              ) : (
                <Empty title="Nobody is playing">
                  A game appears here as it starts. <a href="#/">Start one</a>.
                </Empty>
              )}
            </Card>
            {waiting.items.length > 0 && (
              <Card title="Waiting for a player">
                <GameList games={waiting.items} />
              </Card>
            )}
            <Card title="Finished">
              {finished.items.length > 0 ? (
                <GameList games={finished.items} />
              ) : (
                <Empty title="No game has finished yet" />
              )}
              <Pager pages={pages} next={finished.next} />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}
