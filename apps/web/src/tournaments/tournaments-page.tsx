import type { VNode } from 'preact';
import type { TournamentStatus } from '#client';
import { mayActAs } from '../admin/admin.js';
import { useRead } from '../state/use-read.js';
import { Card, Page } from '../ui/page.js';
import { Pager, usePages } from '../ui/pager.js';
import { Loaded } from '../ui/states.js';
import { Day } from '../ui/words.js';
import { progressText } from './wording.js';

/** No stream tells of new tournaments. */
const REFRESH_MS = 10_000;

export function TournamentsPage(): VNode {
  return (
    <Page
      title="Tournaments"
      lead="Swiss, round robin and knockout, online or at real boards."
      actions={
        mayActAs('organiser') && (
          <a class="button primary" href="#/tournaments/new">
            New tournament
          </a>
        )
      }
    >
      <div class="split">
        <Listed status="running" title="Running" none="None is running." />
        <Listed status="open" title="Not started" none="None is planned. An organiser creates them." />
        <Listed status="finished" title="Finished" none="None has finished yet." />
        <Listed status="cancelled" title="Cancelled" none="None was cancelled." />
      </div>
    </Page>
  );
}

function Listed({ status, title, none }: { status: TournamentStatus; title: string; none: string }): VNode {
  const pages = usePages(status);
  const request = { status, limit: 8, cursor: pages.cursor };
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
                  <a href={`#/tournaments/${tournament.id}`}>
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
