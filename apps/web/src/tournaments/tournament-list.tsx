import type { VNode } from 'preact';
import type { TournamentStatus } from '#client';
import { useRead } from '../state/use-read.js';
import { Card } from '../ui/page.js';
import { Pager, usePages } from '../ui/pager.js';
import { Loaded } from '../ui/states.js';
import { Day } from '../ui/words.js';
import { progressText } from './wording.js';

/** No stream tells of new tournaments. */
const REFRESH_MS = 10_000;

interface Props {
  readonly status?: TournamentStatus;
  readonly title: string;
  /** What it says if there are none. */
  readonly none: string;
  /** The path that each tournament's link begins with. */
  readonly path?: string;
}

export function TournamentList({ status, title, none, path = 'tournaments' }: Props): VNode {
  const pages = usePages(status ?? path);
  const request = { status, limit: status ? 8 : 20, cursor: pages.cursor };
  const read = useRead(['tournaments', request], (client) => client.tournaments(request), {
    everyMs: REFRESH_MS,
  });

  return (
    <Card title={title}>
      <Loaded read={read}>
        {({ items, next }) => (
          <>
            {items.length === 0 && <p class="muted">{pages.back ? 'There are no more.' : none}</p>}
            <ul class="entries tournament-list">
              {items.map((tournament) => (
                <li key={tournament.id}>
                  <a href={`#/${path}/${tournament.id}`}>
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
