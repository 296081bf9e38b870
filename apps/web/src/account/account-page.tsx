import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { accounts, me, ownerOf, signIn } from '../state/accounts.js';
import { route, setQuery } from '../state/route.js';
import { useAction } from '../state/use-action.js';
import { Form, TextField } from '../ui/fields.js';
import { Card, Page } from '../ui/page.js';
import { Failure } from '../ui/states.js';
import { Name } from '../ui/words.js';
import { OwnAccount } from './own-account.js';

export function AccountPage(): VNode {
  const others = accounts.value.slice(1);
  return (
    <Page
      title={me.value ? 'Your account' : 'Sign in'}
      lead="There are no passwords. This browser keeps a token that proves who you are."
    >
      <div class="narrow stack">
        {me.value && <OwnAccount key={me.value.id} account={me.value} />}
        {others.length > 0 && (
          <Card title="Others on this device">
            <div class="row">
              {others.map((account) => (
                <button key={account.id} onClick={() => signIn(account)}>
                  Switch to <Name player={account} />
                </button>
              ))}
            </div>
          </Card>
        )}
        <Card title={me.value ? 'Sign in as somebody else' : 'Bring your token'}>
          <TokenForm />
        </Card>
      </div>
    </Page>
  );
}

function TokenForm(): VNode {
  const [text, setText] = useState('');
  const action = useAction();
  const submit = (token: string): void =>
    action.run(() =>
      ownerOf(token)
        .then(signIn)
        .then(() => setText('')),
    );

  // A link signs in only a browser that has no player, so that nobody is switched without knowing.
  const { token } = route.value.query;
  useEffect(() => {
    if (!token) return;
    setQuery({ token: undefined });
    if (me.value) setText(token);
    else submit(token);
  }, [token]);

  return (
    <>
      <Form onSubmit={() => submit(text)}>
        <TextField label="Token or sign-in link" placeholder="ff_…" value={text} onValue={setText} required />
        <button class="primary">Sign in</button>
      </Form>
      <Failure error={action.error} />
      {!me.value && (
        <p class="muted">
          Get it from this page on your other device, or from an admin. New here? Just{' '}
          <a href="#/">type a name and play</a>.
        </p>
      )}
    </>
  );
}
