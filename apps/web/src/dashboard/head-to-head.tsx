import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { HeadToHead as Encounters, RatingChange } from '#client';
import { useRead } from '../state/use-read.js';
import { PlayerSearch } from '../ui/player-search.js';
import { Empty, Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { PlayerLink } from '../ui/words.js';

const RIVALS = 5;

const COLUMNS: Column<Encounters>[] = [
  { heading: 'Against', cell: ({ opponent }) => <PlayerLink player={opponent} />, class: 'name' },
  { heading: 'Won', cell: ({ wins }) => wins, class: 'number' },
  { heading: 'Drawn', cell: ({ draws }) => draws, class: 'number' },
  { heading: 'Lost', cell: ({ losses }) => losses, class: 'number' },
];

/** Against the most frequent opponents, or whoever is asked for. */
export function HeadToHead({ id, ratings }: { id: string; ratings: readonly RatingChange[] }): VNode {
  const [sought, setSought] = useState('');

  const meetings = new Map<string, number>();
  for (const { opponent } of ratings) meetings.set(opponent.id, 1 + (meetings.get(opponent.id) ?? 0));
  const others = sought
    ? [sought]
    : [...meetings]
        .sort(([, a], [, b]) => b - a)
        .slice(0, RIVALS)
        .map(([other]) => other);
  const read = useRead(['player', id, 'versus', others], (client) =>
    Promise.all(others.map((other) => client.headToHead(id, other))),
  );

  return (
    <>
      <Loaded read={{ ...read, eventsBehind: 0 }}>
        {(records) =>
          records.length > 0 ? (
            <Table
              label="Head to head"
              columns={COLUMNS}
              rows={records}
              keyOf={({ opponent }) => opponent.id}
            />
          ) : (
            <Empty title="No opponents yet" />
          )
        }
      </Loaded>
      <PlayerSearch label="Another opponent" button="Compare" onPlayer={(other) => setSought(other.id)}>
        {sought && (
          <button type="button" onClick={() => setSought('')}>
            Usual rivals
          </button>
        )}
      </PlayerSearch>
    </>
  );
}
