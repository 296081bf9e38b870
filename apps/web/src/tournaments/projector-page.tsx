import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Tournament } from '#client';
import { Card, Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { pairingColumns } from './pairing-columns.js';
import { Podium } from './podium.js';
import { useRound, useStandings, useTournament } from './reads.js';
import { standingColumns } from './standing-columns.js';
import { progressText } from './wording.js';

/** The styles size the text so that this many fit the screen's height. */
const ROWS = 12;
const TURN_MS = 8000;

export function ProjectorPage({ id }: { id: string }): VNode {
  const read = useTournament(id);
  return (
    <div class="projector">
      <Page title={read.value?.name ?? 'Tournament'} lead={read.value && progressText(read.value)}>
        <Loaded read={read}>
          {(tournament) => (
            <div class="split tournament">
              {tournament.status === 'running' && tournament.round > 0 && (
                <Pairings tournament={tournament} />
              )}
              {tournament.status === 'finished' && <Podium tournament={tournament} />}
              <Standings tournament={tournament} />
            </div>
          )}
        </Loaded>
      </Page>
    </div>
  );
}

function Pairings({ tournament }: { tournament: Tournament }): VNode {
  return (
    <Loaded read={useRound(tournament, tournament.round)}>
      {(rows) => (
        <Turning label="Pairings" columns={pairingColumns(rows)} rows={rows} keyOf={({ id }) => id} />
      )}
    </Loaded>
  );
}

function Standings({ tournament }: { tournament: Tournament }): VNode {
  return (
    <Loaded read={useStandings(tournament)}>
      {(rows) => (
        <Turning
          label={tournament.round > 0 ? 'Standings' : 'Players'}
          columns={standingColumns(tournament)}
          rows={rows}
          keyOf={({ player }) => player.id}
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
}

/** Nobody scrolls a projector, so a long table turns its own pages. */
function Turning<Row>(table: TurningProps<Row>): VNode {
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurns((count) => count + 1), TURN_MS);
    return () => clearInterval(timer);
  }, []);
  const pages = Math.max(1, Math.ceil(table.rows.length / ROWS));
  const page = turns % pages;

  return (
    <Card
      title={table.label}
      actions={pages > 1 && <span class="muted">{`Page ${page + 1} of ${pages}`}</span>}
    >
      <Table {...table} rows={table.rows.slice(page * ROWS, (page + 1) * ROWS)} />
    </Card>
  );
}
