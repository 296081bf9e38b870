import type { VNode } from 'preact';
import { useRead } from '../../state/use-read.js';
import { progressText } from '../../tournaments/wording.js';
import { Card } from '../../ui/page.js';
import { Pager, usePages } from '../../ui/pager.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Day } from '../../ui/words.js';

export function TournamentsTab(): VNode {
  const pages = usePages('tournaments');
  const request = { limit: 20, cursor: pages.cursor };
  const read = useRead(['tournaments', request], (client) => client.tournaments(request));

  return (
    <Card title="Choose a tournament to audit">
      <Loaded read={read}>
        {({ items, next }) => (
          <>
            {items.length === 0 && <Empty title="No tournaments" />}
            <ul class="entries tournament-list">
              {items.map((tournament) => (
                <li key={tournament.id}>
                  <a href={`#/admin/tournaments/${tournament.id}`}>
                    <bdi>{tournament.name}</bdi>
                  </a>
                  <small class="muted">
                    {progressText(tournament)} · Created on <Day at={tournament.createdAt} />
                  </small>
                </li>
              ))}
            </ul>
            <Pager pages={pages} next={next} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
