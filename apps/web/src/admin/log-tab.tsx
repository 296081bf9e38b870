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
import { Actor } from './actor.js';
import { admin, keyholder } from './admin.js';
import { useKeys } from './keys/use-keys.js';

const PAGE = 25;

const FILTERS = [
  { name: 'stream', label: 'Stream', placeholder: 'Game or player id' },
  { name: 'type', label: 'Type', placeholder: 'GameVoided' },
  { name: 'actor', label: 'Actor', placeholder: 'Id, admin, admin:KEY_ID' },
  { name: 'from', label: 'From', type: 'date' },
  { name: 'to', label: 'Before', type: 'date' },
] as const;

/** Ids begin with the time, so it is their ends that differ. */
const shortened = (text: string): string => text.replace(/[0-9a-f-]{28}([0-9a-f]{8})$/, '…$1');

const COLUMNS: Column<StoredEvent>[] = [
  { heading: 'No.', cell: ({ position }) => position, class: 'number' },
  { heading: 'When', cell: ({ at }) => <When at={at} tz={zone.value} isExact />, class: 'wide' },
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
  { heading: 'Actor', cell: ({ actor }) => <LogActor actor={actor} />, class: 'wide' },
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

/** Only an admin may list the keys. Other roles know the name of their own. */
function LogActor({ actor }: Pick<StoredEvent, 'actor'>): VNode {
  const known = [...(useKeys().value ?? []), keyholder.value];
  const name = known.find((key) => key?.id && actor === `admin:${key.id}`)?.name;
  return name ? <Actor actor={actor} actorName={name} /> : <code>{shortened(actor ?? '')}</code>;
}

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

  const read = useRead(['admin', 'log', request, pages.cursor], (client) =>
    isFiltered
      ? admin(client).events({ ...request, limit: PAGE, cursor: pages.cursor })
      : readBackwards(admin(client), pages.cursor),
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
