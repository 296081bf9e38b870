import type { VNode } from 'preact';
import { PagedGames } from '../game/paged-games.js';
import { useLobby } from '../state/streams.js';
import { Card, Page } from '../ui/page.js';
import { Empty } from '../ui/states.js';

/** The lobby's stream has no moves, so the small boards are read again this often. */
const REFRESH_MS = 5000;

export function WatchPage(): VNode {
  useLobby(['games']);
  return (
    <Page title="Watch" lead="Follow a game as it is played, or replay any other.">
      <Card title="Live now">
        <PagedGames filter={{ status: 'playing' }} everyMs={REFRESH_MS}>
          <Empty title="Nobody is playing">
            A game appears here as it starts. <a href="#/">Start one</a>.
          </Empty>
        </PagedGames>
      </Card>
      <Card title="Waiting for a player">
        <PagedGames filter={{ status: 'waiting' }}>
          <p class="muted">Nobody is waiting.</p>
        </PagedGames>
      </Card>
      <Card title="Finished">
        <PagedGames filter={{ status: 'finished' }}>
          <Empty title="No game has finished yet" />
        </PagedGames>
      </Card>
    </Page>
  );
}
