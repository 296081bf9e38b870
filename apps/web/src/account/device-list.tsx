import type { VNode } from 'preact';
import type { Device, Registration } from '#client';
import { clientOf } from '../state/accounts.js';
import { useAction } from '../state/use-action.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Failure } from '../ui/states.js';
import { When } from '../ui/words.js';
import { endOwnToken } from './own-token.js';

const ORIGINS: Record<Device['issuedBy'], string> = {
  player: 'Made by you',
  admin: 'Issued by an admin',
  'sign-in': 'From signing in',
};

interface Props {
  readonly account: Registration;
  readonly devices: readonly Device[];
  readonly canSignIn: boolean;
}

export function DeviceList(props: Props): VNode {
  return (
    <ul class="entries" aria-label="Tokens">
      {props.devices.map((device) => (
        <Entry key={device.id} device={device} {...props} />
      ))}
    </ul>
  );
}

function Entry({ account, device, devices, canSignIn }: Props & { device: Device }): VNode {
  const { run, error } = useAction();

  async function end(): Promise<string> {
    if (device.current) return endOwnToken(account, device.id);
    await clientOf(account).endToken(device.id);
    return 'That token has ended, and its device is signed out.';
  }
  return (
    <li class="stack">
      <div class="card-head">
        <div>
          <p>
            {ORIGINS[device.issuedBy]} {device.current && <span class="badge accent">This device</span>}
          </p>
          <small class="muted">
            <When at={device.issuedAt} />
          </small>
        </div>
        <ConfirmButton
          label="End"
          question={device.current ? 'End the token of this device?' : 'End this token?'}
          onConfirm={() => run('Ending the token…', end)}
        >
          <p>Every device that has it is signed out, and its sign-in link stops working.</p>
          {device.current && !canSignIn && (
            <strong>
              {devices.length === 1
                ? 'It is your only token, so this locks you out. Only an admin can then let you back in.'
                : 'This locks you out, unless you still have a device with one of the other tokens.'}
            </strong>
          )}
        </ConfirmButton>
      </div>
      <Failure error={error} />
    </li>
  );
}
