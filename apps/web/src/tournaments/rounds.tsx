import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Pairing, Tournament } from '#client';
import { mayActAs } from '../admin/admin.js';
import { PagedGames } from '../game/paged-games.js';
import { route, setQuery } from '../state/route.js';
import { Select } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import type { Column } from '../ui/table.js';
import { LongTable } from './long-table.js';
import { ResultDialog } from './organiser/result-dialog.js';
import { PAIRING_COLUMNS } from './pairing-columns.js';
import { useRound } from './reads.js';

/** One read has all the boards of a page. A stream for each would use up the browser's connections. */
const BOARDS_MS = 2000;

const GAMES: Column<Pairing> = {
  heading: 'Games',
  class: 'off-paper games',
  cell: ({ games }) =>
    games.map((id, index) => (
      <a key={id} href={`#/games/${id}`}>
        {games.length > 1 ? `Game ${index + 1}` : 'Game'}
      </a>
    )),
};

export function Rounds({ tournament }: { tournament: Tournament }): VNode {
  const { id, format, status, venue, round: latest } = tournament;
  const numbers = Array.from({ length: latest }, (_, index) => String(index + 1));
  const round = Number(numbers.find((number) => number === route.value.query.round) ?? latest);
  const read = useRound(tournament, round);
  const [edited, setEdited] = useState<Pairing>();

  const organise: Column<Pairing> = {
    heading: 'Organiser',
    class: 'off-paper',
    cell: (pairing) =>
      (pairing.second !== null || format === 'swiss') && (
        <button class="quiet" onClick={() => setEdited(pairing)}>
          {pairing.finished ? 'Correct' : 'Set result'}
        </button>
      ),
  };
  const extras = [
    ...(venue === 'online' ? [GAMES] : []),
    ...(mayActAs('organiser') && status !== 'cancelled' ? [organise] : []),
  ];

  return (
    <>
      <Card
        title={`Pairings of round ${read.value?.[0]?.round ?? round}`}
        actions={
          <Select
            label="Round"
            options={numbers.map((number) => [number, `Round ${number}`])}
            value={String(round)}
            onValue={(number) => setQuery({ round: Number(number) === latest ? undefined : number })}
          />
        }
      >
        <Loaded read={read}>
          {(rows) => (
            <LongTable
              label="Pairings"
              columns={[...PAIRING_COLUMNS, ...extras]}
              rows={rows}
              keyOf={(pairing) => pairing.id}
              playersOf={({ first, second }) => [first, second]}
            />
          )}
        </Loaded>
      </Card>
      {edited && (
        <ResultDialog
          key={edited.id}
          tournament={tournament}
          pairing={edited}
          onClose={() => setEdited(undefined)}
        />
      )}
      {status === 'running' && venue === 'online' && round === latest && (
        <div class="off-paper">
          <Card title="Live boards">
            <PagedGames filter={{ tournament: id, status: 'playing' }} everyMs={BOARDS_MS}>
              <p class="muted">No game is being played just now.</p>
            </PagedGames>
          </Card>
        </div>
      )}
    </>
  );
}
