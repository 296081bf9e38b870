import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Tournament, TournamentAuditEntry } from '#client';
import { allItems } from '#contract';
import { refreshSoon } from '../../state/cache.js';
import { route, setQuery } from '../../state/route.js';
import { useRead } from '../../state/use-read.js';
import { useTournament } from '../../tournaments/reads.js';
import { TextField } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { Steps } from '../../ui/pager.js';
import { Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { When } from '../../ui/words.js';
import { Actor } from '../actor.js';
import { admin } from '../admin.js';
import { Note } from '../notes.js';
import { AsItStood } from './as-it-stood.js';
import { search } from './entries.js';

const PAGE = 20;

/** A longer audit is not read again for every result. */
const MAX_LIVE_ENTRIES = 1500;

export function TournamentAudit({ id }: { id: string }): VNode {
  const read = useTournament(id);
  return <Loaded read={read}>{(tournament) => <Audit tournament={tournament} />}</Loaded>;
}

function Audit({ tournament }: { tournament: Tournament }): VNode {
  const { id, name, version } = tournament;
  const key = ['admin', 'tournament-audit', id];
  const audit = useRead(key, (client) =>
    allItems((cursor) => admin(client).tournamentAudit(id, { limit: 500, cursor })),
  );
  useEffect(() => (version <= MAX_LIVE_ENTRIES ? refreshSoon(...key) : undefined), [version]);

  const past = useRef<HTMLDivElement>(null);
  function show({ position }: TournamentAuditEntry): void {
    setQuery({ position: String(position), asOf: undefined });
    past.current?.scrollIntoView();
  }

  return (
    <Loaded read={audit}>
      {(entries) => (
        <div class="split tournament-audit">
          <Card title={`Audit of ${name}`} actions={<a href={`#/tournaments/${id}`}>Public page</a>}>
            <Entries entries={entries} onShow={show} />
          </Card>
          <div ref={past} class="tournament">
            <AsItStood tournament={tournament} entries={entries} />
          </div>
        </div>
      )}
    </Loaded>
  );
}

interface Props {
  readonly entries: readonly TournamentAuditEntry[];
  readonly onShow: (entry: TournamentAuditEntry) => void;
}

function Entries({ entries, onShow }: Props): VNode {
  const [{ typed, start }, setPlace] = useState({ typed: '', start: 0 });
  const found = search(entries, typed).toReversed();
  const shown = found.slice(start, start + PAGE);
  const stepTo = (row: number): (() => void) | undefined =>
    row >= 0 && row < found.length ? () => setPlace({ typed, start: row }) : undefined;

  const columns: Column<TournamentAuditEntry>[] = [
    { heading: 'What happened', cell: (entry) => <Happening {...entry} />, class: 'name' },
    {
      heading: 'Tables',
      cell: (entry) => (
        <button
          class="quiet"
          aria-label={`Show the tables after event ${entry.version}`}
          onClick={() => onShow(entry)}
        >
          Show
        </button>
      ),
    },
  ];

  return (
    <>
      <TextField
        label="Find a player, a key or a word"
        value={typed}
        onValue={(text) => setPlace({ typed: text, start: 0 })}
      />
      <Table
        label="Audit"
        columns={columns}
        rows={shown}
        keyOf={({ version }) => version}
        isCurrent={({ position }) => String(position) === route.value.query.position}
      />
      <div class="card-head">
        <p class="muted" role="status">
          {found.length > 0
            ? `${start + 1} to ${start + shown.length} of ${found.length.toLocaleString()}, newest first`
            : 'No entry has that.'}
        </p>
        <Steps previous={stepTo(start - PAGE)} next={stepTo(start + PAGE)} labels={['Newer', 'Older']} />
      </div>
    </>
  );
}

function Happening({
  message,
  at,
  actor,
  actorName,
  actorIsBot,
  note,
  position,
}: TournamentAuditEntry): VNode {
  return (
    <>
      {message}
      <p class="muted">
        <When at={at} isExact />, by <Actor {...{ actor, actorName, actorIsBot }} />
      </p>
      {note && <Note note={note} position={position} />}
    </>
  );
}
