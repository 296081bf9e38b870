import type { VNode } from 'preact';
import { type Account, amendAccount } from '../state/accounts.js';
import { useDevices } from '../state/devices.js';
import { CopyField } from '../ui/copy-field.js';
import { Card } from '../ui/page.js';

/** A code that its player has yet to write down. */
export function NewCode({ account }: { account: Account }): VNode | null {
  if (!account.code) return null;
  return (
    <Card title="Keep your code">
      <p>
        Write it down, and keep it to yourself. It signs you in on any device, and here{' '}
        {account.shared ? 'once this tab is closed' : 'if this browser forgets you'}.
      </p>
      <CopyField label="Your code" text={account.code} />
      <button onClick={() => amendAccount(account.id, { code: undefined })}>I have written it down</button>
    </Card>
  );
}

/** For a player whose only way in is this browser's token. */
export function CodeOffer({ account }: { account: Account }): VNode | null {
  const devices = useDevices(account).value;
  if (!devices || devices.hasCode || devices.linked || account.shared) return null;
  return (
    <p class="note">
      A browser may forget you after a week away. <a href="#/account">Get a code</a> to sign in again.
    </p>
  );
}
