import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ConnectionError, isProblem, type Registration } from '#client';
import { accountOf, clientOf, forget, noteName } from '../state/accounts.js';
import { tell, warning } from '../state/notices.js';
import { linkTo } from '../state/route.js';
import { useAccountCheck, withNewToken } from '../state/tokens.js';
import { useAction } from '../state/use-action.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { CopyField } from '../ui/copy-field.js';
import { RenameForm } from '../ui/rename-form.js';
import { Card } from '../ui/page.js';
import { Failure } from '../ui/states.js';

const CHECK_MS = 5000;

export function OwnAccount({ account }: { account: Registration }): VNode {
  useAccountCheck(account, CHECK_MS);
  return (
    <>
      <Card title="Name" actions={<a href={`#/players/${account.id}`}>Your page</a>}>
        <RenameForm
          label="Your name"
          name={account.name}
          rename={(name) => clientOf(account).rename(name).then(noteName)}
        />
      </Card>
      <Devices account={account} />
      <Leave account={account} />
    </>
  );
}

function Devices({ account }: { account: Registration }): VNode {
  const [isShown, setShown] = useState(false);
  const { run, error } = useAction({ occasion: account.token });

  async function replace(): Promise<string> {
    await withNewToken(async (token) => {
      await clientOf(account).replaceToken(token);
      return { ...(accountOf(account) ?? account), token };
    });
    return `${account.name} has a new token. Other devices need the new sign-in link.`;
  }

  return (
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
          question={`Replace the token of ${account.name}?`}
          onConfirm={() => run('Replacing your token…', replace)}
        >
          <p>Every other device, and every link that you have copied, stops working.</p>
        </ConfirmButton>
      </div>
      <Failure error={error} />
      {isShown && <CopyField label="Sign-in link" text={linkTo(`account?token=${account.token}`)} />}
      {isShown && <CopyField label="Token, for the terminal or a program" text={account.token} />}
    </Card>
  );
}

function Leave({ account }: { account: Registration }): VNode {
  const { run, error } = useAction();

  async function erase(): Promise<string> {
    const client = clientOf(account);
    await client.erase().catch(async (failure: unknown) => {
      // If only the reply was lost, the token has gone.
      const isGone = (refusal: unknown): boolean => isProblem(refusal, 'unauthenticated');
      if (!(failure instanceof ConnectionError) || !(await client.me().then(() => false, isGone)))
        throw failure;
    });
    forget(account);
    warning.value = '';
    return `${account.name} has been erased. Nobody is signed in.`;
  }
  function signOut(): void {
    forget(account);
    tell(`${account.name} is signed out. Nobody is signed in.`);
  }

  return (
    <Card title="Leave">
      <div class="row">
        <ConfirmButton
          label="Sign out"
          question={`Sign ${account.name} out of this browser?`}
          onConfirm={signOut}
        >
          <p>Without a copy of your sign-in link, only an admin can give you this name back.</p>
        </ConfirmButton>
        <ConfirmButton
          label="Erase me"
          question={`Erase ${account.name} for good?`}
          onConfirm={() => run(`Erasing ${account.name}…`, erase)}
        >
          <p>You leave the ranking, and resign your live games. Your finished games stay, with no name.</p>
        </ConfirmButton>
      </div>
      <Failure error={error} />
    </Card>
  );
}
