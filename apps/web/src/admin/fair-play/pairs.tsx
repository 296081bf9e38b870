import type { VNode } from 'preact';
import type { FairPlayPair } from '#client';
import { chosenKind } from '../../state/chosen-kind.js';
import { chosenPeriod } from '../../state/chosen-period.js';
import { hrefOf, route } from '../../state/route.js';
import { useRead } from '../../state/use-read.js';
import { KindChoice } from '../../ui/kind-choice.js';
import { Card } from '../../ui/page.js';
import { Pager, usePages } from '../../ui/pager.js';
import { PeriodFields } from '../../ui/period-fields.js';
import { Empty, Loaded } from '../../ui/states.js';
import { counted, Name, percentText, PlayerLink } from '../../ui/words.js';
import { ZoneNote } from '../../ui/zone-note.js';
import { admin, mayActAs } from '../admin.js';

export function Pairs(): VNode {
  const filter = { ...chosenPeriod(), players: chosenKind() };
  const pages = usePages(filter);
  const request = { ...filter, limit: 10, cursor: pages.cursor };
  const read = useRead(['admin', 'pairs', request], (client) => admin(client).fairPlay(request));

  return (
    <Card title="Pairs, the most one-sided first">
      <p class="muted">
        This is evidence to look into, and no verdict: two friends of unequal strength look just like a player
        and their second account. A short win has ten discs at most, on the classic board.
      </p>
      <div class="row filters">
        <KindChoice />
        <PeriodFields />
      </div>
      <ZoneNote />
      <Loaded read={read}>
        {({ items, next }) => (
          <>
            {items.length > 0 ? (
              <ol class="entries" aria-label="Pairs">
                {items.map((pair) => (
                  <Pair key={pair.player.id + pair.opponent.id} pair={pair} />
                ))}
              </ol>
            ) : (
              <Empty title="No games count in this period" />
            )}
            <Pager pages={pages} next={next} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Pair({
  pair: { player, opponent, games, wins, shortWins, shareOfPoints },
}: {
  pair: FairPlayPair;
}): VNode {
  const { period, from, until, tz } = route.value.query;
  const scope = { player: player.id, opponent: opponent.id, period, from, until, tz };
  return (
    <li class="card-head">
      <div>
        <p>
          <PlayerLink player={player} /> won {wins.toLocaleString()} of {counted(games, 'game')} against{' '}
          <PlayerLink player={opponent} />.
        </p>
        <small class="muted">
          {counted(shortWins, 'short win')} · {percentText(shareOfPoints)} of <Name player={player} />
          ’s points
        </small>
      </div>
      <div class="row">
        {player.name !== null && (
          <a class="button" href={hrefOf('admin/fair-play/moves', { player: player.id })}>
            <Name player={player} />
            ’s moves
          </a>
        )}
        {mayActAs('organiser') && (
          <a class="button" href={hrefOf('admin/fair-play/void', scope)}>
            Void their games…
          </a>
        )}
      </div>
    </li>
  );
}
