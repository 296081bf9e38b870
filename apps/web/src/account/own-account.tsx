import type { VNode } from 'preact';
import { ConnectionError, isProblem } from '#client';
import { type Account, clientOf, noteName } from '../state/accounts.js';
import { useClub, useProvider } from '../state/club.js';
import { useDevices } from '../state/devices.js';
import { warning } from '../state/notices.js';
import { signOut, useAccountCheck } from '../state/session.js';
import { useAction } from '../state/use-action.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { DataDownload } from '../ui/data-download.js';
import { RenameForm } from '../ui/rename-form.js';
import { Card } from '../ui/page.js';
import { Failure, Loaded } from '../ui/states.js';
import { WayBack } from '../ui/way-back.js';
import { Name } from '../ui/words.js';
import { NewCode } from './code-notice.js';
import { DeviceList } from './device-list.js';
import { forgetErased } from './erasures.js';
import { OwnCard } from './own-card.js';
import { ProviderLink } from './provider-link.js';

const CHECK_MS = 5000;

export function OwnAccount({ account }: { account: Account }): VNode {
  useAccountCheck(account, CHECK_MS);
  const [renaming, provider] = [useClub()?.renaming, useProvider()];
  const devices = useDevices(account, CHECK_MS);
  const isShared =
    account.shared === true || devices.value?.items.some(({ current, shared }) => current && shared) === true;
  const canSignIn = provider !== undefined && devices.value?.linked === true;

  return (
    <>
      <Leave account={account} canSignIn={canSignIn} isShared={isShared} mayErase={devices.value?.mayErase} />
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
        <ProviderLink account={account} provider={provider} isLinked={canSignIn} isShared={isShared} />
      )}
      {devices.value && <OwnCard account={account} hasCode={devices.value.hasCode} isShared={isShared} />}
      <NewCode account={account} />
      <Card title="Your devices">
        <p class="muted">
          Each sign-in has a token of its own,{' '}
          {isShared ? 'and a device that others use can end only its own' : 'which you can end here'}.
        </p>
        <Loaded read={devices}>
          {({ items }) => <DeviceList account={account} devices={items} isShared={isShared} />}
        </Loaded>
      </Card>
      <DataDownload
        player={account}
        title="Your data"
        label="Download my data"
        read={() => clientOf(account).exportMe()}
      >
        One JSON file with your account, devices, games, ratings and tournaments. It has no token.
      </DataDownload>
    </>
  );
}

interface Props {
  readonly account: Account;
  /** With the provider. */
  readonly canSignIn: boolean;
  readonly isShared: boolean;
  readonly mayErase: boolean | undefined;
}

function Leave({ account, canSignIn, isShared, mayErase }: Props): VNode {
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
          onConfirm={() => run(`Signing ${account.name} out…`, () => signOut(account))}
        >
          <p>
            Your other devices stay signed in.
            {canSignIn && ` So do you at ${provider} itself, so on a shared computer sign out there too.`}
          </p>
          <WayBack showsCode account={account} />
          {!account.isMadeHere && (
            <p>
              This token may be on an older card or link too, so it is not ended. If others may have seen it,
              replace your token first.
            </p>
          )}
        </ConfirmButton>
        {renaming === 'open' && mayErase && !isShared && (
          <ConfirmButton
            label="Erase me"
            question={`Erase ${account.name} for good?`}
            onConfirm={() => run(`Erasing ${account.name}…`, erase)}
          >
            <p>You leave the ranking, and resign your live games. Your finished games stay, with no name.</p>
          </ConfirmButton>
        )}
      </div>
      {renaming === 'open' && (isShared || mayErase === false) && (
        <p class="muted">
          {isShared
            ? 'Others use this device, so it cannot erase you. Use your own, or ask an admin.'
            : 'Your card came from an organiser, so only an admin can erase you.'}
        </p>
      )}
      <Failure error={error} />
    </Card>
  );
}
