import type { VNode } from 'preact';
import { type Device, isProblem } from '#client';
import { type Account, clientOf } from '../state/accounts.js';
import { signOut } from '../state/session.js';
import { useAction } from '../state/use-action.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Failure } from '../ui/states.js';
import { WayBack } from '../ui/way-back.js';
import { When } from '../ui/words.js';

const ORIGINS: Record<Device['issuedBy'] | NonNullable<Device['via']>, string> = {
  player: 'Made by you',
  admin: 'Issued by an admin',
  'sign-in': 'From signing in',
  provider: 'From the club’s sign-in',
  code: 'From your code',
  link: 'From a link',
};

interface Props {
  readonly account: Account;
  readonly devices: readonly Device[];
  readonly isShared: boolean;
}

export function DeviceList({ account, devices, isShared }: Props): VNode {
  return (
    <ul class="entries" aria-label="Tokens">
      {devices.map((device) => (
        <Entry key={device.id} account={account} device={device} mayEnd={device.current || !isShared} />
      ))}
    </ul>
  );
}

function Entry({ account, device, mayEnd }: { account: Account; device: Device; mayEnd: boolean }): VNode {
  const { run, error } = useAction();

  async function end(): Promise<string> {
    await clientOf(account)
      .endToken(device.id)
      .catch((failure: unknown) => {
        // After a lost reply, the repeat is refused for the token that the first request ended.
        if (!device.current || !isProblem(failure, 'unauthenticated')) throw failure;
      });
    return device.current ? signOut(account) : 'That token has ended, and its device is signed out.';
  }
  return (
    <li class="stack">
      <div class="card-head">
        <div>
          <p>
            {device.device ?? 'A token'} {device.current && <span class="badge accent">This device</span>}{' '}
            {device.shared && <span class="badge">Shared</span>}
          </p>
          <small class="muted">
            {ORIGINS[device.via ?? device.issuedBy]}, <When at={device.issuedAt} />
          </small>
        </div>
        {mayEnd && (
          <ConfirmButton
            label="End"
            question={device.current ? 'End the token of this device?' : 'End this token?'}
            onConfirm={() => run('Ending the token…', end)}
          >
            <p>Whatever has this token is signed out, and a sign-in link that holds it stops working.</p>
            {device.current && <WayBack showsCode account={{ ...account, isMadeHere: true }} />}
          </ConfirmButton>
        )}
      </div>
      <Failure error={error} />
    </li>
  );
}
