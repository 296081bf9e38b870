import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { GameList } from '../../game/game-list.js';
import { useRead } from '../../state/use-read.js';
import { Steps } from '../../ui/pager.js';
import { Loaded } from '../../ui/states.js';

/** Each game takes a request. */
const PAGE = 6;

export function GamesById({ ids }: { ids: readonly string[] }): VNode {
  const [start, setStart] = useState(0);
  const shown = ids.slice(start, start + PAGE);
  const read = useRead(['admin', 'games', shown], (client) =>
    Promise.all(shown.map((id) => client.game(id))),
  );

  return (
    <>
      <Loaded read={read}>{(games) => <GameList games={games} base="admin/games" />}</Loaded>
      {ids.length > PAGE && (
        <small class="muted">
          Games {start + 1} to {start + shown.length} of {ids.length.toLocaleString()}, newest first.
        </small>
      )}
      <Steps
        previous={start > 0 ? () => setStart(start - PAGE) : undefined}
        next={start + PAGE < ids.length ? () => setStart(start + PAGE) : undefined}
      />
    </>
  );
}
