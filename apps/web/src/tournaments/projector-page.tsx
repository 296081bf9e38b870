import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Pairing, Tournament } from '#client';
import { Card, Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { Branch, keyOf, roundsOf } from './bracket.js';
import { branchesOf, heightOf, treeOf } from './bracket-tree.js';
import { useFittedNames } from './fit-names.js';
import { LeaverNote } from './leaver-note.js';
import { PAIRING_COLUMNS } from './pairing-columns.js';
import { Podium } from './podium.js';
import { useAllPairings, useRound, useStandings, useTournament } from './reads.js';
import { StageNote } from './stage-note.js';
import { standingColumns } from './standing-columns.js';
import { progressText } from './wording.js';

/** The styles size the text so that this many rows of a table, or matches of a bracket, fit the screen's height. */
const ROWS = 12;
const MATCHES = 8;
const ROUNDS_BESIDE_PODIUM = 4;
const TURN_MS = 8000;

export function ProjectorPage({ id }: { id: string }): VNode {
  const read = useTournament(id);
  const screen = useRef<HTMLDivElement>(null);
  useFittedNames(screen);
  const known = read.value;
  const hasBracket = known?.format === 'knockout' && known.round > 0;

  return (
    <div class="projector" ref={screen}>
      <Page
        title={known?.name ?? 'Tournament'}
        lead={known && progressText(known)}
        actions={known && <StageNote tournament={known} />}
      >
        <Loaded read={read}>
          {(tournament) =>
            hasBracket ? <Knockout tournament={tournament} /> : <Tables tournament={tournament} />
          }
        </Loaded>
      </Page>
    </div>
  );
}

function Tables({ tournament }: { tournament: Tournament }): VNode {
  const { status, round } = tournament;
  return (
    <div class={`split tournament ${round > 0 ? status : 'open'}`}>
      {status === 'running' && round > 0 && <Pairings tournament={tournament} />}
      {status === 'finished' && <Podium tournament={tournament} />}
      <Standings tournament={tournament} />
    </div>
  );
}

function Knockout({ tournament }: { tournament: Tournament }): VNode {
  return (
    <div class={`split tournament knockout ${tournament.status}`}>
      {tournament.status === 'finished' && <Podium tournament={tournament} />}
      <Loaded read={useAllPairings(tournament)}>
        {(pairings) => <TurningBracket tournament={tournament} pairings={pairings} />}
      </Loaded>
    </div>
  );
}

/** Rounds that are over make way until the rest fits. If the round in play does not, it is shown a branch at a time. */
function TurningBracket({ tournament, pairings }: { tournament: Tournament; pairings: Pairing[] }): VNode {
  const final = treeOf(pairings, roundsOf(tournament));
  let from = tournament.status === 'finished' ? Math.max(1, final.round - ROUNDS_BESIDE_PODIUM + 1) : 1;
  while (from < tournament.round && heightOf(final, from) > MATCHES) from++;
  const branches = branchesOf(final, from, MATCHES);
  const page = usePage(branches.length);

  return (
    <section class="card">
      <h2 class="sr-only">Bracket</h2>
      <Branch tournament={tournament} root={branches[page] ?? final} from={from} />
      <div class="card-head muted">
        <span>{keyOf(tournament)}</span>
        <PageNumber page={page} pages={branches.length} />
      </div>
    </section>
  );
}

function Pairings({ tournament }: { tournament: Tournament }): VNode {
  return (
    <Loaded read={useRound(tournament, tournament.round)}>
      {(rows) => <Turning label="Pairings" columns={PAIRING_COLUMNS} rows={rows} keyOf={({ id }) => id} />}
    </Loaded>
  );
}

function Standings({ tournament }: { tournament: Tournament }): VNode {
  return (
    <Loaded read={useStandings(tournament)}>
      {(rows) => (
        <Turning
          label={tournament.round > 0 ? 'Standings' : 'Players'}
          columns={standingColumns(tournament, rows)}
          rows={rows}
          keyOf={({ player }) => player.id}
          foot={<LeaverNote tournament={tournament} standings={rows} />}
        />
      )}
    </Loaded>
  );
}

interface TurningProps<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  readonly keyOf: (row: Row) => string | number;
  readonly foot?: VNode;
}

function Turning<Row>({ foot, ...table }: TurningProps<Row>): VNode {
  const pages = Math.max(1, Math.ceil(table.rows.length / ROWS));
  const page = usePage(pages);
  return (
    <Card title={table.label} actions={<PageNumber page={page} pages={pages} />}>
      <Table {...table} rows={table.rows.slice(page * ROWS, (page + 1) * ROWS)} />
      {foot}
    </Card>
  );
}

/** Nobody scrolls a projector, so what is long turns its own pages. From 0. */
function usePage(pages: number): number {
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurns((count) => count + 1), TURN_MS);
    return () => clearInterval(timer);
  }, []);
  return turns % pages;
}

function PageNumber({ page, pages }: { page: number; pages: number }): VNode | null {
  return pages > 1 ? <span class="muted">{`Page ${page + 1} of ${pages}`}</span> : null;
}
