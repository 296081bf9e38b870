import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ID_PATTERN } from '#contract';
import { GameList } from '../game/game-list.js';
import { go, route, setQuery } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { Form, TextField } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Pager, usePages } from '../ui/pager.js';
import { Empty, Loaded } from '../ui/states.js';

export function GamesTab(): VNode {
  const { player } = route.value.query;
  const [typed, setTyped] = useState('');
  const pages = usePages(player);
  const load = useLoad(
    (client) => client.games({ player, limit: 12, cursor: pages.cursor }),
    [player, pages.cursor],
  );

  function find(): void {
    const [gameId] = new RegExp(ID_PATTERN).exec(typed.toLowerCase()) ?? [];
    if (gameId) go(`admin/games/${gameId}`);
    else setQuery({ player: typed.trim() });
  }

  return (
    <Card title="Choose a game to audit">
      <Form onSubmit={find}>
        <TextField label="A game’s link or id, or a player’s name" value={typed} onValue={setTyped} />
        <button>Find</button>
      </Form>
      <Loaded load={load}>
        {({ items, next }) => (
          <>
            {items.length > 0 ? <GameList games={items} base="admin/games" /> : <Empty title="No games" />}
            <Pager pages={pages} next={next} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
