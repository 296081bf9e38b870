import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Registration } from '#client';
import { accounts, clientOf, forget, signIn } from '../state/accounts.js';
import { linkTo } from '../state/route.js';
import { useAction } from '../state/use-action.js';
import { useLoad } from '../state/use-load.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { CopyField } from '../ui/copy-field.js';
import { Form, TextField } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Failure } from '../ui/states.js';
import { Name } from '../ui/words.js';

export function OwnAccount({ account }: { account: Registration }): VNode {
  const [name, setName] = useState(account.name);
  const [isShown, setShown] = useState(false);
  const client = clientOf(account);
  const { run, error } = useAction();
  const check = useLoad(() => client.me(), [account.token]);

  return (
    <>
      <Failure error={error ?? check.error} />
      <Card title="Name" actions={<a href={`#/players/${account.id}`}>Your page</a>}>
        <Form
          onSubmit={() => run(async () => signIn({ ...account, name: (await client.rename(name)).name }))}
        >
          <TextField label="Your name" value={name} onValue={setName} required />
          <button>Rename</button>
        </Form>
      </Card>
      <Card title="Play on another device">
        <p class="muted">
          Open your sign-in link there. Whoever has it can play as you, so keep it to yourself.
        </p>
        <div class="row">
          <button aria-expanded={isShown} onClick={() => setShown(!isShown)}>
            Show my sign-in link
          </button>
          <ConfirmButton
            label="Replace my token"
            question="Replace your token?"
            onConfirm={() => run(async () => signIn({ ...account, ...(await client.replaceToken()) }))}
          >
            <p>Every other device, and every link that you have copied, stops working.</p>
          </ConfirmButton>
        </div>
        {isShown && <CopyField label="Sign-in link" text={linkTo(`account?token=${account.token}`)} />}
        {isShown && <CopyField label="Token, for the terminal or a program" text={account.token} />}
      </Card>
      <Card title="Leave">
        <div class="row">
          <ConfirmButton
            label="Sign out"
            question="Sign out of this browser?"
            onConfirm={() => forget(account)}
          >
            <p>Without a copy of your sign-in link, only an admin can give you this name back.</p>
            {accounts.value[1] && (
              <p>
                <Name player={accounts.value[1]} /> has played here too, and will be signed in.
              </p>
            )}
          </ConfirmButton>
          <ConfirmButton
            label="Erase me"
            question="Erase your name for good?"
            onConfirm={() => run(() => client.erase().then(() => forget(account)))}
          >
            <p>You leave the ranking, and resign your live games. Your finished games stay, with no name.</p>
          </ConfirmButton>
        </div>
      </Card>
    </>
  );
}
