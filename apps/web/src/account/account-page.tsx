import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Registration } from '#client';
import { accounts, me, signedInAs } from '../state/accounts.js';
import { useClub } from '../state/club.js';
import { tell } from '../state/notices.js';
import { route, setQuery } from '../state/route.js';
import { ownerOf, useAccountCheck } from '../state/tokens.js';
import { useAction } from '../state/use-action.js';
import { Card, Page } from '../ui/page.js';
import { SignInButton } from '../ui/sign-in-button.js';
import { Failure } from '../ui/states.js';
import { Name } from '../ui/words.js';
import { OwnAccount } from './own-account.js';
import { TokenForm } from './token-form.js';

export function AccountPage(): VNode {
  const others = accounts.value.filter((account) => account !== me.value);
  const club = useClub();
  return (
    <Page
      title={me.value ? 'Your account' : 'Sign in'}
      lead={`${club?.issuer ? 'Fourfold keeps' : 'There are'} no passwords. This browser keeps a token that proves who you are.`}
    >
      <div class="narrow stack">
        <SignInLink />
        {me.value && <OwnAccount key={me.value.id} account={me.value} />}
        {!me.value && club?.issuer && (
          <Card title="Use the club’s sign-in">
            <p class="muted">It works on any device, and your other devices stay signed in.</p>
            <SignInButton />
          </Card>
        )}
        {others.length > 0 && (
          <Card title={me.value ? 'Others on this device' : 'Players on this device'}>
            <div class="row">
              {others.map((account) => (
                <Other key={account.id} account={account} />
              ))}
            </div>
          </Card>
        )}
        <Card title={me.value ? 'Sign in as somebody else' : 'Bring your token'}>
          <TokenForm />
          {!me.value && (
            <p class="muted">
              Get it from this page on your other device, or from an admin.{' '}
              {club?.registration !== 'admin' && (
                <>
                  New here? Just <a href="#/">type a name and play</a>.
                </>
              )}
            </p>
          )}
        </Card>
      </div>
    </Page>
  );
}

function Other({ account }: { account: Registration }): VNode {
  useAccountCheck(account);
  return (
    <button onClick={() => tell(signedInAs(account))}>
      {me.value ? 'Switch to' : 'Sign in as'} <Name player={account} />
    </button>
  );
}

/** A link asks before it takes the place of another player. */
function SignInLink(): VNode {
  const [offered, setOffered] = useState<Registration>();
  const { run, error } = useAction({ changes: 'nothing' });
  const { token } = route.value.query;

  useEffect(() => {
    if (!token) return;
    setQuery({ token: undefined });
    run('Signing in…', async () => {
      const owner = await ownerOf(token);
      if (!me.value || me.value.id === owner.id) return signedInAs(owner);
      setOffered(owner);
      return undefined;
    });
  }, [token]);

  if (!offered || offered.id === me.value?.id) return <Failure error={error} />;
  return (
    <Card title="This link is another player’s">
      <p role="alert">
        It signs in <Name player={offered} />.{' '}
        {me.value && (
          <>
            This browser will keep <Name player={me.value} /> too, so you can switch back.
          </>
        )}
      </p>
      <div class="row">
        <button
          class="primary"
          onClick={() => {
            tell(signedInAs(offered));
            setOffered(undefined);
          }}
        >
          Sign in as <Name player={offered} />
        </button>
        <button onClick={() => setOffered(undefined)}>Not now</button>
      </div>
    </Card>
  );
}
