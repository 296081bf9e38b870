import type { VNode } from 'preact';
import { ID_PATTERN } from '#contract';
import { PagedGames } from '../game/paged-games.js';
import { go, route, setQuery } from '../state/route.js';
import { useLobby } from '../state/streams.js';
import { Card } from '../ui/page.js';
import { PlayerSearch } from '../ui/player-search.js';
import { Empty } from '../ui/states.js';
import { PlayerById } from './player-by-id.js';

function openIfGame(text: string): boolean {
  const [gameId] = new RegExp(ID_PATTERN).exec(text.toLowerCase()) ?? [];
  if (gameId) go(`admin/games/${gameId}`);
  return gameId !== undefined;
}

export function GamesTab(): VNode {
  const { player } = route.value.query;
  useLobby(['games']);

  return (
    <Card title="Choose a game to audit">
      <PlayerSearch
        label="A game’s link or id, or a player’s name"
        button="Find"
        onText={openIfGame}
        onPlayer={({ id }) => setQuery({ player: id })}
      />
      {player && (
        <p>
          The games of <PlayerById id={player} />.{' '}
          <button class="quiet" onClick={() => setQuery({ player: undefined })}>
            Show everybody’s
          </button>
        </p>
      )}
      <PagedGames filter={{ player }} base="admin/games">
        <Empty title="No games" />
      </PagedGames>
    </Card>
  );
}
