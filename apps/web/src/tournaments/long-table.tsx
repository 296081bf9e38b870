import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PlayerRef } from '#client';
import { me } from '../state/accounts.js';
import { TextField } from '../ui/fields.js';
import { Steps } from '../ui/pager.js';
import { type Column, Table } from '../ui/table.js';

const PAGE = 50;

interface Props<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  readonly keyOf: (row: Row) => string | number;
  readonly playersOf: (row: Row) => readonly (PlayerRef | null)[];
  /** For a table with too many cells to keep them all ready for the printer. */
  readonly printsOnePage?: boolean;
}

const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** A page at a time on a screen, with a search by name, and whole on paper. */
export function LongTable<Row>({ playersOf, printsOnePage, ...table }: Props<Row>): VNode {
  const [{ typed, start }, setPlace] = useState({ typed: '', start: 0 });
  const isCurrent = (row: Row): boolean =>
    playersOf(row).some((player) => player && player.id === me.value?.id);
  if (table.rows.length <= PAGE) return <Table {...table} isCurrent={isCurrent} />;

  const sought = plain(typed.trim());
  const found = table.rows.filter((row) =>
    playersOf(row).some((player) => plain(player?.name ?? '').includes(sought)),
  );
  const from = start < found.length ? start : 0;
  const shown = found.slice(from, from + PAGE);
  const stepTo = (row: number): (() => void) | undefined =>
    row >= 0 && row < found.length ? () => setPlace({ typed, start: row }) : undefined;

  return (
    <>
      <div class="row off-paper">
        <TextField
          label="Find a name"
          value={typed}
          onValue={(text) => setPlace({ typed: text, start: 0 })}
        />
      </div>
      <div class={printsOnePage ? 'stack' : 'stack off-paper'}>
        <Table {...table} rows={shown} isCurrent={isCurrent} />
        <div class="card-head">
          <p class="muted" role="status">
            {found.length > 0
              ? `${from + 1} to ${from + shown.length} of ${found.length.toLocaleString()}`
              : 'Nobody here has that name.'}
          </p>
          <Steps previous={stepTo(from - PAGE)} next={stepTo(from + PAGE)} />
        </div>
      </div>
      {!printsOnePage && (
        <div class="paper-only">
          <Table
            {...table}
            columns={table.columns.filter((column) => !column.class?.includes('off-paper'))}
          />
        </div>
      )}
    </>
  );
}
