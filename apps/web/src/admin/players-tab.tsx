import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Account, PlayerStatus } from '#client';
import { useAction } from '../state/use-action.js';
import { isRefusal, useRead } from '../state/use-read.js';
import { Form, Select, TextField } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Pager, usePages } from '../ui/pager.js';
import { useSettled } from '../ui/player-search.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { PlayerLink, When } from '../ui/words.js';
import { admin, mayActAs } from './admin.js';
import { NewCards } from './cards/new-cards.js';
import { register as registerName } from './cards/requests.js';
import { SignInCards } from './cards/sign-in-cards.js';
import { UnansweredCards } from './cards/unanswered-cards.js';
import { EnrolTab } from './enrol/enrol-tab.js';
import { PlayerActions, StatusBadge } from './player-actions.js';

const STATUSES = [
  ['', 'Any'],
  ['active', 'Active'],
  ['suspended', 'Suspended'],
  ['erased', 'Erased'],
] as const;

export function PlayersTab({ view }: { view?: string }): VNode {
  const [managedId, setManagedId] = useState<string>();
  if (view === 'enrol' && mayActAs('organiser')) return <EnrolTab />;
  return (
    <>
      {view === 'enrol' && <p class="note">Enrolling needs the role organiser.</p>}
      {view === 'cards' && !mayActAs('organiser') && <p class="note">New cards need the role organiser.</p>}
      {mayActAs('organiser') && (
        <>
          {view === 'cards' ? <NewCards /> : <Register />}
          <UnansweredCards />
          <SignInCards />
        </>
      )}
      {managedId && <PlayerActions key={managedId} id={managedId} />}
      <Players onManage={setManagedId} />
    </>
  );
}

/** It keeps the focus and empties itself, so that one member after another can be typed. */
function Register(): VNode {
  const [name, setName] = useState('');
  const [refused, setRefused] = useState<readonly { name: string; error: unknown }[]>([]);
  // The next name may be sent before the last is answered.
  const { run } = useAction({ occasion: name });

  async function register(): Promise<string> {
    setName('');
    setRefused((all) => all.filter((other) => other.name !== name));
    const player = await registerName(name).catch((error: unknown) => {
      // One that had no answer is shown with "Send it again".
      if (isRefusal(error)) setRefused((all) => [...all, { name, error }]);
      throw error;
    });
    return `${player.name} is registered.`;
  }

  return (
    <Card
      title="Register a player"
      actions={
        <div class="row">
          <a class="button" href="#/admin/players/enrol">
            Enrol a list…
          </a>
          <a class="button" href="#/admin/players/cards">
            New cards…
          </a>
        </div>
      }
    >
      <Form onSubmit={() => run(`Registering ${name}…`, register)}>
        <TextField label="Name" value={name} onValue={setName} required />
        <button class="primary">Register</button>
      </Form>
      {refused.map(({ name: unregistered, error }) => (
        <div key={unregistered}>
          <bdi>{unregistered}</bdi>
          <Failure error={error} />
        </div>
      ))}
    </Card>
  );
}

function Players({ onManage }: { onManage: (id: string) => void }): VNode {
  const [status, setStatus] = useState<PlayerStatus | ''>('');
  const [typed, setTyped] = useState('');
  const filter = { status: status || undefined, q: useSettled(typed.trim().slice(0, 100)) || undefined };
  const pages = usePages(filter);
  const request = { ...filter, limit: 20, cursor: pages.cursor };
  const read = useRead(['admin', 'players', request], (client) => admin(client).players(request));

  const verb = mayActAs('organiser') ? 'Manage' : 'Inspect';
  const columns: Column<Account>[] = [
    { heading: 'Name', cell: (account) => <PlayerLink player={account} />, class: 'name' },
    {
      heading: 'Status',
      cell: (account) => <StatusBadge {...account} />,
    },
    { heading: 'Registered', cell: ({ registeredAt }) => <When at={registeredAt} />, class: 'wide' },
    {
      heading: 'Action',
      cell: ({ id, name }) => (
        <button
          class="quiet"
          aria-label={name ? `${verb} ${name}` : 'History of a former player'}
          onClick={() => onManage(id)}
        >
          {name ? verb : 'History'}
        </button>
      ),
    },
  ];

  return (
    <Card title="Players">
      <div class="row">
        <TextField label="Find a player" value={typed} onValue={setTyped} />
        <Select label="List" value={status} onValue={setStatus} options={STATUSES} />
      </div>
      <Loaded read={read}>
        {({ items, next }) => (
          <>
            {items.length > 0 ? (
              <Table label="Players" columns={columns} rows={items} keyOf={({ id }) => id} />
            ) : (
              <Empty title="No such players" />
            )}
            <Pager pages={pages} next={next} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
