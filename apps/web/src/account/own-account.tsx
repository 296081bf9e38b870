import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ConnectionError, isProblem, type Registration } from '#client';
import { accountOf, clientOf, noteName } from '../state/accounts.js';
import { useClub, useProvider } from '../state/club.js';
import { warning } from '../state/notices.js';
import { linkTo } from '../state/route.js';
import { useAccountCheck, withNewToken } from '../state/tokens.js';
import { useAction } from '../state/use-action.js';
import { useRead } from '../state/use-read.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { CopyField } from '../ui/copy-field.js';
import { DataDownload } from '../ui/data-download.js';
import { RenameForm } from '../ui/rename-form.js';
import { Card } from '../ui/page.js';
import { Failure, Loaded } from '../ui/states.js';
import { Name } from '../ui/words.js';
import { DeviceList } from './device-list.js';
import { forgetErased } from './erasures.js';
import { signOut } from './own-token.js';
import { ProviderLink } from './provider-link.js';

const CHECK_MS = 5000;

export function OwnAccount({ account }: { account: Registration }): VNode {
  useAccountCheck(account, CHECK_MS);
  const [renaming, provider] = [useClub()?.renaming, useProvider()];
  const devices = useRead(['devices', account.token], () => clientOf(account).tokens(), {
    everyMs: CHECK_MS,
  });
  const canSignIn = provider !== undefined && devices.value?.linked === true;

  return (
    <>
      <Card title="Name" actions={<a href={`#/players/${account.id}`}>Your page</a>}>
        {renaming === 'open' ? (
          <RenameForm
            label="Your name"
            name={account.name}
            rename={(name) => clientOf(account).rename(name).then(noteName)}
          />
        ) : (
          <p>
            <Name player={account} />
          </p>
        )}
        {renaming === 'admin' && (
          <p class="muted">In this club, only an admin can rename or erase a player.</p>
        )}
      </Card>
      {provider && devices.value && (
        <ProviderLink account={account} provider={provider} isLinked={canSignIn} />
      )}
      <Card title="Your devices">
        <p class="muted">Each line is a token. Devices that opened the same sign-in link share one.</p>
        <Loaded read={devices}>
          {({ items }) => <DeviceList account={account} devices={items} canSignIn={canSignIn} />}
        </Loaded>
      </Card>
      <AnotherDevice account={account} canSignIn={canSignIn} />
      <DataDownload
        player={account}
        title="Your data"
        label="Download my data"
        read={() => clientOf(account).exportMe()}
      >
        One JSON file with your account, devices, games, ratings and tournaments. It has no token.
      </DataDownload>
      <Leave account={account} canSignIn={canSignIn} />
    </>
  );
}

interface Props {
  readonly account: Registration;
  /** With the provider. */
  readonly canSignIn: boolean;
}

function AnotherDevice({ account, canSignIn }: Props): VNode {
  const [isShown, setShown] = useState(false);
  const { run, error } = useAction({ occasion: account.token });

  async function replace(): Promise<string> {
    await withNewToken(async (token) => {
      await clientOf(account).replaceToken(token);
      return { ...(accountOf(account) ?? account), token };
    }, account.id);
    return `${account.name} has a new token. Other devices ${canSignIn ? 'must sign in again' : 'need the new sign-in link'}.`;
  }

  return (
    <Card title="Play on another device">
      <p class="muted">
        {canSignIn ? 'Sign in, or open' : 'Open'} your sign-in link there. Whoever has the link can play as
        you, so keep it to yourself.
      </p>
      <div class="row">
        <button aria-expanded={isShown} onClick={() => setShown(!isShown)}>
          Show my sign-in link
        </button>
        <ConfirmButton
          label="Replace my token"
          question={`Replace the token of ${account.name}?`}
          onConfirm={() => run('Replacing your token…', replace)}
        >
          <p>
            All your other tokens end: every other device is signed out, and every link that you have copied
            stops working.
          </p>
        </ConfirmButton>
      </div>
      <Failure error={error} />
      {isShown && <CopyField label="Sign-in link" text={linkTo(`account?token=${account.token}`)} />}
      {isShown && <CopyField label="Token, for the terminal or a program" text={account.token} />}
    </Card>
  );
}

function Leave({ account, canSignIn }: Props): VNode {
  const [renaming, provider] = [useClub()?.renaming, useProvider()];
  const { run, error } = useAction();

  async function erase(): Promise<string> {
    const client = clientOf(account);
    await client.erase().catch(async (failure: unknown) => {
      // If only the reply was lost, the token has gone.
      const isGone = (refusal: unknown): boolean => isProblem(refusal, 'unauthenticated');
      if (!(failure instanceof ConnectionError) || !(await client.me().then(() => false, isGone)))
        throw failure;
    });
    forgetErased({ id: account.id, name: account.name });
    warning.value = '';
    return `${account.name} has been erased. Nobody is signed in.`;
  }

  return (
    <Card title="Leave">
      <div class="row">
        <ConfirmButton
          label="Sign out"
          question={`Sign ${account.name} out of this browser?`}
          onConfirm={() =>
            run(`Signing ${account.name} out…`, () => signOut(account, provider !== undefined))
          }
        >
          <p>
            {canSignIn
              ? `This device’s token ends, and so does its sign-in link. The next sign-in here asks who it is. You stay signed in at ${provider} itself, so on a shared computer sign out there too.`
              : 'Without a copy of your sign-in link, only an admin can give you this name back.'}
          </p>
        </ConfirmButton>
        {renaming === 'open' && (
          <ConfirmButton
            label="Erase me"
            question={`Erase ${account.name} for good?`}
            onConfirm={() => run(`Erasing ${account.name}…`, erase)}
          >
            <p>You leave the ranking, and resign your live games. Your finished games stay, with no name.</p>
          </ConfirmButton>
        )}
      </div>
      <Failure error={error} />
    </Card>
  );
}
