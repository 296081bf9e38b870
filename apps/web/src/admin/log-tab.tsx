import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { StoredEvent } from '#client';
import { route, setQuery } from '../state/route.js';
import { useLoad } from '../state/use-load.js';
import { Form, TextField } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Pager, usePages } from '../ui/pager.js';
import { Empty, Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { When } from '../ui/words.js';
import { admin } from './admin.js';

const PAGE = 25;

const FILTERS = [
  { name: 'stream', label: 'Stream', placeholder: 'Game or player id' },
  { name: 'type', label: 'Type', placeholder: 'GameVoided' },
  { name: 'actor', label: 'Actor', placeholder: 'Id, admin, system' },
  { name: 'from', label: 'From', type: 'date' },
  { name: 'to', label: 'Before', type: 'date' },
] as const;

/** Ids begin with the time, so it is their ends that differ. */
const shortened = (text: string): string => text.replace(/[0-9a-f-]{28}([0-9a-f]{8})$/, '…$1');

const COLUMNS: Column<StoredEvent>[] = [
  { heading: 'No.', cell: ({ position }) => position, class: 'number' },
  { heading: 'When', cell: ({ at }) => <When at={at} />, class: 'wide' },
  {
    heading: 'Stream',
    cell: ({ stream }) =>
      stream.startsWith('game-') ? (
        <a href={`#/admin/games/${stream.slice(5)}`}>
          <code>{shortened(stream)}</code>
        </a>
      ) : (
        <code>{shortened(stream)}</code>
      ),
  },
  { heading: 'Actor', cell: ({ actor }) => <code>{shortened(actor ?? '')}</code>, class: 'wide' },
  {
    heading: 'Event',
    cell: (event) => (
      <details>
        <summary>{event.type}</summary>
        <pre>{JSON.stringify(event, null, 2)}</pre>
      </details>
    ),
    class: 'name',
  },
];

export function LogTab(): VNode {
  const { stream, type, actor, from, to } = route.value.query;
  const filter = { stream, type, actor, from, to };
  const [typed, setTyped] = useState(filter);
  const isFiltered = Object.values(filter).some(Boolean);
  const pages = usePages(filter);

  const load = useLoad(
    async (client) => {
      const after = isFiltered ? 0 : Math.max(0, (await admin(client).head()).position - PAGE);
      const page = await admin(client).events({ ...filter, after, limit: PAGE, cursor: pages.cursor });
      return isFiltered ? page : { items: page.items.toReversed(), next: null };
    },
    [JSON.stringify(filter), pages.cursor],
  );

  return (
    <Card title={isFiltered ? 'Matching events, oldest first' : 'The latest events'}>
      <Form
        onSubmit={() => {
          setQuery(typed);
          load.reload();
        }}
      >
        {FILTERS.map(({ name, ...field }) => (
          <TextField
            key={name}
            {...field}
            value={typed[name] ?? ''}
            onValue={(value) => setTyped({ ...typed, [name]: value })}
          />
        ))}
        <button class="primary">Search</button>
      </Form>
      <Loaded load={load}>
        {({ items, next }) => (
          <>
            {items.length > 0 ? (
              <Table label="Events" columns={COLUMNS} rows={items} keyOf={({ position }) => position} />
            ) : (
              <Empty title="No such events" />
            )}
            <Pager pages={pages} next={next} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
