import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { AdminClient, Page, StoredEvent } from '#client';
import { route, setQuery } from '../state/route.js';
import { useRead } from '../state/use-read.js';
import { zone } from '../state/zone.js';
import { Form, TextField } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Pager, usePages } from '../ui/pager.js';
import { Empty, Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { When } from '../ui/words.js';
import { ZoneNote } from '../ui/zone-note.js';
import { admin } from './admin.js';
import { LogName, useKnownKeys, withIdForName } from './log-names.js';

const PAGE = 25;

const FILTERS = [
  { name: 'stream', label: 'Stream', placeholder: 'A name or an id' },
  { name: 'type', label: 'Type', placeholder: 'GameVoided' },
  { name: 'actor', label: 'Actor', placeholder: 'A name, admin or system' },
  { name: 'from', label: 'From', type: 'date' },
  { name: 'to', label: 'Before', type: 'date' },
] as const;

const COLUMNS: Column<StoredEvent>[] = [
  { heading: 'No.', cell: ({ position }) => position, class: 'number' },
  { heading: 'When', cell: ({ at }) => <When at={at} tz={zone.value} isExact />, class: 'wide' },
  { heading: 'Stream', cell: ({ stream }) => <LogName text={stream} /> },
  { heading: 'Actor', cell: ({ actor }) => <LogName text={actor ?? ''} />, class: 'wide' },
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

/** Newest first, up to a position or else the head. Positions have no gap, so a page is known by its last. */
async function readBackwards(client: AdminClient, upTo?: string): Promise<Page<StoredEvent>> {
  const last = upTo ? Number(upTo) : (await client.head()).position;
  const after = Math.max(0, last - PAGE);
  const { items } = await client.events({ after, limit: PAGE });
  return {
    items: items.filter(({ position }) => position <= last).toReversed(),
    next: after > 0 ? String(after) : null,
  };
}

export function LogTab(): VNode {
  const { stream, type, actor, from, to } = route.value.query;
  const filter = { stream, type, actor, from, to };
  const [typed, setTyped] = useState(filter);
  const isFiltered = Object.values(filter).some(Boolean);
  const request = { ...filter, tz: zone.value };
  const pages = usePages(request);
  useEffect(() => setTyped(filter), [JSON.stringify(filter)]);

  const keys = useKnownKeys();
  const search = async (client: AdminClient): Promise<Page<StoredEvent>> =>
    client.events({
      ...request,
      stream: await withIdForName(client, keys, 'stream', stream),
      actor: await withIdForName(client, keys, 'actor', actor),
      limit: PAGE,
      cursor: pages.cursor,
    });
  const read = useRead(
    ['admin', 'log', request, pages.cursor, [stream, actor].some(Boolean) && keys],
    (client) => (isFiltered ? search(admin(client)) : readBackwards(admin(client), pages.cursor)),
  );

  return (
    <Card title={isFiltered ? 'Matching events, oldest first' : 'All events, newest first'}>
      <Form
        onSubmit={() => {
          setQuery(typed);
          read.reload();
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
      <ZoneNote />
      <Loaded read={read}>
        {({ items, next }) => (
          <>
            {items.length > 0 ? (
              <Table label="Events" columns={COLUMNS} rows={items} keyOf={({ position }) => position} />
            ) : (
              <Empty title="No such events" />
            )}
            <Pager pages={pages} next={next} labels={isFiltered ? ['Older', 'Newer'] : ['Newer', 'Older']} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
