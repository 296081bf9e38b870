import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Account } from '#client';
import { linkTo } from '../state/route.js';
import { useAction } from '../state/use-action.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { CopyField } from '../ui/copy-field.js';
import { Form, TextField } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Empty, Failure } from '../ui/states.js';
import { admin } from './admin.js';

interface Props {
  readonly account: Account;
  /** Just issued, and shown this once. */
  readonly token?: string;
  readonly onChange: (account: Account, token?: string) => void;
}

export function PlayerActions({ account, token, onChange }: Props): VNode {
  const { id, name, status } = account;
  const [newName, setNewName] = useState(name ?? '');
  const { run, error } = useAction();
  const change = (command: () => Promise<Account>) => (): void => run(async () => onChange(await command()));

  if (name === null)
    return (
      <Card title="Erased">
        <Empty title="The name and the token are gone" />
      </Card>
    );
  return (
    <Card
      title={name}
      actions={
        <span class={status === 'suspended' ? 'badge bad' : 'badge'} role="status">
          {status}
        </span>
      }
    >
      <Form onSubmit={change(() => admin().renamePlayer(id, newName))}>
        <TextField label="New name" value={newName} onValue={setNewName} takesFocus required />
        <button>Rename</button>
      </Form>
      <div class="row">
        <a class="button" href={`#/admin/games?player=${id}`}>
          Games
        </a>
        <a class="button" href={`#/admin/log?actor=${id}`}>
          Events
        </a>
        <ConfirmButton
          key="token"
          label="Issue a token"
          question={`Issue a new token for ${name}?`}
          onConfirm={() => run(async () => onChange(account, (await admin().replaceToken(id)).token))}
        >
          <p>The old one stops working.</p>
        </ConfirmButton>
        {status === 'suspended' ? (
          <button onClick={change(() => admin().reinstate(id))}>Reinstate</button>
        ) : (
          <ConfirmButton
            key="suspend"
            label="Suspend"
            question={`Suspend ${name}?`}
            onConfirm={change(() => admin().suspend(id))}
          >
            <p>They resign their live games, and stay ranked.</p>
          </ConfirmButton>
        )}
        <ConfirmButton
          key="erase"
          label="Erase"
          question={`Erase ${name} for good?`}
          onConfirm={change(() =>
            admin()
              .erase(id)
              .then(() => ({ ...account, name: null, status: 'erased' })),
          )}
        >
          <p>Their games stay, with no name. This cannot be undone.</p>
        </ConfirmButton>
      </div>
      {token && (
        <CopyField
          label="Sign-in link to hand over. It is shown only now"
          text={linkTo(`account?token=${token}`)}
        />
      )}
      <Failure error={error} />
    </Card>
  );
}
