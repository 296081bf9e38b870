import { Fragment, type VNode } from 'preact';
import { isProblem, type Tournament } from '#client';
import { mayActAs } from '../admin/admin.js';
import { hrefOf, route } from '../state/route.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Loaded } from '../ui/states.js';
import { Bracket } from './bracket.js';
import { CrossTable } from './cross-table.js';
import { OrganiserCard } from './organiser/organiser-card.js';
import { OrganiserLinks } from './organiser/organiser-links.js';
import { OwnEntry } from './own-entry.js';
import { Podium } from './podium.js';
import { useTournament } from './reads.js';
import { Rounds } from './rounds.js';
import { isOver } from './stage.js';
import { StageNote } from './stage-note.js';
import { StandingsCard } from './standings-card.js';
import { progressText, settingsOf } from './wording.js';

export function TournamentPage({ id }: { id: string }): VNode {
  const read = useTournament(id);
  const tournament = read.value;

  return (
    <Page
      title={tournament?.name ?? 'Tournament'}
      lead={tournament && progressText(tournament)}
      actions={
        tournament && (
          <div class="row off-paper">
            <OrganiserLinks tournament={tournament} />
            <button onClick={() => print()}>Print</button>
            <a class="button" href={`#/tournaments/${id}/projector`}>
              Projector view
            </a>
          </div>
        )
      }
    >
      {isProblem(read.error, 'tournament-not-found') ? (
        <Empty title="There is no such tournament">
          Check the link, or <a href="#/tournaments">see the others</a>.
        </Empty>
      ) : (
        <Loaded read={read}>{(known) => <Sections tournament={known} />}</Loaded>
      )}
    </Page>
  );
}

function Sections({ tournament }: { tournament: Tournament }): VNode {
  const { id, status, round, format } = tournament;
  const views = [
    ['', 'Standings'],
    ['pairings', 'Pairings'],
    ['table', format === 'knockout' ? 'Bracket' : 'Cross-table'],
  ] as const;
  const [view] = (round > 0 && views.find(([name]) => name === route.value.query.view)) || [''];

  return (
    <div class="tournament">
      {status === 'finished' && <Podium tournament={tournament} />}
      <StageNote tournament={tournament} />
      {!isOver(tournament) && <OwnEntry tournament={tournament} />}
      {!isOver(tournament) && mayActAs('organiser') && <OrganiserCard tournament={tournament} />}
      {round > 0 && (
        <nav class="tabs" aria-label="Tournament">
          {views.map(([name, label]) => (
            <a
              key={name}
              href={hrefOf(`tournaments/${id}`, { view: name })}
              aria-current={name === view ? 'page' : undefined}
            >
              {label}
            </a>
          ))}
        </nav>
      )}
      {view === '' && <StandingsCard tournament={tournament} />}
      {view === 'pairings' && <Rounds tournament={tournament} />}
      {view === 'table' &&
        (format === 'knockout' ? (
          <Bracket tournament={tournament} />
        ) : (
          <CrossTable tournament={tournament} />
        ))}
      <div class="off-paper">
        <Card title="How it is played">
          <dl class="facts">
            {settingsOf(tournament).map(([term, text]) => (
              <Fragment key={term}>
                <dt>{term}</dt>
                <dd>{text}</dd>
              </Fragment>
            ))}
          </dl>
        </Card>
      </div>
    </div>
  );
}
