import type { VNode } from 'preact';
import type { Account } from '../state/accounts.js';
import { useProvider } from '../state/club.js';
import { useDevices } from '../state/devices.js';
import { Name } from './words.js';

interface Props {
  readonly account: Account;
  /** Only to the player themselves, and not to whoever takes their place. */
  readonly showsCode?: boolean;
}

/** How a player who is about to be signed out can sign in again. */
export function WayBack({ account, showsCode }: Props): VNode | null {
  const [devices, provider] = [useDevices(account).value, useProvider()];
  const name = <Name player={account} />;
  if (account.code && !showsCode)
    return <strong>{name} may not have written their new code down yet. It is on their account page.</strong>;
  if (account.code)
    return (
      <p>
        To come back, {name} needs this code: <code>{account.code}</code>
      </p>
    );
  if (!devices) return null;
  if (devices.hasCode) return <p>The code of {name} goes on working.</p>;
  if (devices.linked && provider)
    return (
      <p>
        {name} can come back with {provider}.
      </p>
    );
  return (
    <strong>
      {name} has no code yet. Without one{!account.isMadeHere && ', or a copy of the old sign-in link'}, only
      an organiser can let them back in.
    </strong>
  );
}
