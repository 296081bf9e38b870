import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Tournament, TournamentAuditEntry } from '#client';
import { allItems } from '#contract';
import { route, setQuery } from '../../state/route.js';
import { useRead } from '../../state/use-read.js';
import { OWN_ZONE } from '../../state/zone.js';
import { LongTable } from '../../tournaments/long-table.js';
import { PAIRING_COLUMNS } from '../../tournaments/pairing-columns.js';
import { standingColumns } from '../../tournaments/standing-columns.js';
import { Form, Select, TextField } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { Loaded } from '../../ui/states.js';
import { When } from '../../ui/words.js';
import { roundConcerned, roundsAfter } from './entries.js';

interface Props {
  readonly tournament: Tournament;
  readonly entries: readonly TournamentAuditEntry[];
}

/** The tables at the moment in the address, which is an entry's position or a time. */
export function AsItStood({ tournament, entries }: Props): VNode {
  const [typed, setTyped] = useState('');
  const { position, asOf = '' } = route.value.query;
  const time = Date.parse(asOf);
  const isChosen = position !== undefined || !Number.isNaN(time);
  const until = entries.filter((entry) =>
    position ? entry.position <= Number(position) : Date.parse(entry.at) < time,
  );
  const last = until.at(-1);

  return (
    <>
      <Card title="As it stood">
        <Form onSubmit={() => setQuery({ asOf: new Date(typed).toISOString(), position: undefined })}>
          <TextField
            label={`Date and time, in ${OWN_ZONE}`}
            type="datetime-local"
            max="9999-12-31T23:59"
            required
            value={typed}
            onValue={setTyped}
          />
          <button>Look back</button>
        </Form>
        <p role="status">
          {!isChosen && 'Type a time, or press Show beside an entry.'}
          {isChosen && !last && 'The tournament was not yet created then.'}
          {last && (
            <>
              <strong>
                At <When at={position ? last.at : asOf} isExact />, after event {last.version}:
              </strong>{' '}
              {last.message}
            </>
          )}
        </p>
      </Card>
      {last && (
        <Tables key={last.position} tournament={tournament} entries={until} position={last.position} />
      )}
    </>
  );
}

/** `entries` end with the one at `position`. */
function Tables({ tournament, entries, position }: Props & { position: number }): VNode {
  const { id } = tournament;
  const rounds = roundsAfter(entries);
  const [round, setRound] = useState(roundConcerned(entries) ?? rounds);
  const standings = useRead(['past-standings', id, position], (client) =>
    allItems((cursor) => client.standings(id, { position, limit: 500, cursor })),
  );
  const pairings = useRead(
    ['past-pairings', id, position, round],
    (client) => allItems((cursor) => client.pairings(id, { position, round, limit: 500, cursor })),
    { enabled: round > 0 },
  );
  const title = rounds > 0 ? 'Standings then' : 'Players then';

  return (
    <>
      <Card title={title}>
        <Loaded read={standings}>
          {(rows) => (
            <LongTable
              label={title}
              columns={standingColumns({ ...tournament, round: rounds }, rows)}
              rows={rows}
              keyOf={({ player }) => player.id}
              playersOf={({ player }) => [player]}
            />
          )}
        </Loaded>
      </Card>
      {round > 0 && (
        <Card
          title="Pairings then"
          actions={
            <Select
              label="Round"
              options={Array.from({ length: rounds }, (_, index) => [
                String(index + 1),
                `Round ${index + 1}`,
              ])}
              value={String(round)}
              onValue={(number) => setRound(Number(number))}
            />
          }
        >
          <Loaded read={pairings}>
            {(rows) => (
              <LongTable
                label="Pairings then"
                columns={PAIRING_COLUMNS}
                rows={rows}
                keyOf={(pairing) => pairing.id}
                playersOf={({ first, second }) => [first, second]}
              />
            )}
          </Loaded>
        </Card>
      )}
    </>
  );
}
