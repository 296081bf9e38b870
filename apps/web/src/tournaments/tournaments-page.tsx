import type { VNode } from 'preact';
import { mayActAs } from '../admin/admin.js';
import { Page } from '../ui/page.js';
import { TournamentList } from './tournament-list.js';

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
        <TournamentList status="running" title="Running" none="None is running." />
        <TournamentList
          status="open"
          title="Not started"
          none="None is planned. An organiser creates them."
        />
        <TournamentList status="finished" title="Finished" none="None has finished yet." />
        <TournamentList status="cancelled" title="Cancelled" none="None was cancelled." />
      </div>
    </Page>
  );
}
