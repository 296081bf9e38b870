import type { VNode } from 'preact';
import type { Registration } from '#client';
import { clientOf } from '../state/accounts.js';
import { useAction } from '../state/use-action.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Card } from '../ui/page.js';
import { SignInButton } from '../ui/sign-in-button.js';
import { Failure } from '../ui/states.js';

interface Props {
  readonly account: Registration;
  readonly provider: string;
  readonly isLinked: boolean;
  readonly isShared: boolean;
}

export function ProviderLink({ account, provider, isLinked, isShared }: Props): VNode {
  const { run, error } = useAction({ occasion: isLinked });

  async function unlink(): Promise<string> {
    await clientOf(account).unlink();
    return `${account.name} is unlinked.`;
  }
  return (
    <Card title="The club’s sign-in" actions={isLinked && <span class="badge good">Linked</span>}>
      <p class="muted">
        {isLinked ? 'You can' : 'Once you are linked, you can'} sign in with {provider} on any device, also
        after clearing this browser.
      </p>
      <div class="row">
        {isLinked && isShared ? (
          <p class="muted">Others use this device, so it cannot unlink you.</p>
        ) : isLinked ? (
          <ConfirmButton
            label="Unlink"
            question={`Unlink ${account.name} from ${provider}?`}
            onConfirm={() => run('Unlinking…', unlink)}
          >
            <p>
              Your devices stay signed in. If you lose them and your code, only an admin can let you back in.
            </p>
          </ConfirmButton>
        ) : (
          <SignInButton verb="Link to" isLinking />
        )}
      </div>
      <Failure error={error} />
    </Card>
  );
}
