import type { ComponentChildren, VNode } from 'preact';
import type { GameListRequest } from '#client';
import { useRead } from '../state/use-read.js';
import { Pager, usePages } from '../ui/pager.js';
import { Loaded } from '../ui/states.js';
import { GameList } from './game-list.js';

interface Props {
  readonly filter: Pick<GameListRequest, 'status' | 'player' | 'tournament'>;
  /** Where each game leads. */
  readonly base?: string;
  readonly everyMs?: number;
  /** In place of an empty list. */
  readonly children: ComponentChildren;
}

export function PagedGames({ filter, base, everyMs, children }: Props): VNode {
  const pages = usePages(filter);
  const request = { ...filter, limit: 12, cursor: pages.cursor };
  const read = useRead(['games', request], (client) => client.games(request), { everyMs });

  return (
    <Loaded read={read}>
      {({ items, next }) => (
        <>
          {items.length > 0 && <GameList games={items} base={base} />}
          {items.length === 0 && (pages.back ? <p class="muted">There are no more.</p> : children)}
          <Pager pages={pages} next={next} />
        </>
      )}
    </Loaded>
  );
}
