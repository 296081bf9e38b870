import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Account, PlayerStatus } from '#client';
import { useAction } from '../state/use-action.js';
import { useLoad } from '../state/use-load.js';
import { Form, Select, TextField } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Pager, usePages } from '../ui/pager.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { PlayerLink, When } from '../ui/words.js';
import { admin } from './admin.js';
import { PlayerActions } from './player-actions.js';

const STATUSES = [
  ['', 'Any'],
  ['active', 'Active'],
  ['suspended', 'Suspended'],
  ['erased', 'Erased'],
] as const;

export function PlayersTab(): VNode {
  const [status, setStatus] = useState<PlayerStatus | ''>('');
  const [name, setName] = useState('');
  const [managed, setManaged] = useState<{ account: Account; token?: string }>();
  const { run, error } = useAction();
  const pages = usePages(status);
  const load = useLoad(
    (client) => admin(client).players({ status: status || undefined, limit: 20, cursor: pages.cursor }),
    [status, pages.cursor],
  );

  function manage(account: Account, token?: string): void {
    setManaged({ account, token });
    load.reload();
    scrollTo(0, 0);
  }
  async function submit(button: string): Promise<void> {
    const created = button === 'register' ? await admin().createPlayer(name) : undefined;
    manage(await admin().player(created?.id ?? name), created?.token);
  }

  const columns: Column<Account>[] = [
    { heading: 'Name', cell: (account) => <PlayerLink player={account} />, class: 'name' },
    {
      heading: 'Status',
      cell: (account) => (
        <span class={account.status === 'suspended' ? 'badge bad' : 'badge'}>{account.status}</span>
      ),
    },
    { heading: 'Registered', cell: ({ registeredAt }) => <When at={registeredAt} />, class: 'wide' },
    {
      heading: 'Action',
      cell: (account) =>
        account.name && (
          <button class="quiet" aria-label={`Manage ${account.name}`} onClick={() => manage(account)}>
            Manage
          </button>
        ),
    },
  ];

  return (
    <>
      {managed && <PlayerActions key={managed.account.id} {...managed} onChange={manage} />}
      <Card title="Players">
        <Form onSubmit={(button) => run(() => submit(button))}>
          <TextField label="Name" value={name} onValue={setName} required />
          <button value="find">Find</button>
          <button value="register">Register</button>
          <Select label="List" value={status} onValue={setStatus} options={STATUSES} />
        </Form>
        <Failure error={error} />
        <Loaded load={load}>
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
    </>
  );
}
