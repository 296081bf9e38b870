import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Account } from '#client';
import { useAction } from '../state/use-action.js';
import { remember } from '../state/use-read.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Card } from '../ui/page.js';
import { RenameForm } from '../ui/rename-form.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { admin } from './admin.js';
import { dropIssued, noteIssued } from './issued-links.js';
import { useAccount } from './player-by-id.js';

export function StatusBadge({ status }: Pick<Account, 'status'>): VNode {
  return <span class={status === 'suspended' ? 'badge bad' : 'badge'}>{status}</span>;
}

/** It takes the focus as a whole, and never into a field: what is typed next may be meant for another player. */
export function PlayerActions({ id }: { id: string }): VNode {
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => panel.current?.focus(), []);

  return (
    <div class="focus-target" ref={panel} tabIndex={-1} role="group" aria-label="The chosen player">
      <Loaded read={useAccount(id)}>
        {({ name, status }) =>
          name === null ? (
            <Card title="Erased">
              <Empty title="The name and the token are gone" />
            </Card>
          ) : (
            <Actions {...{ id, name, status }} />
          )
        }
      </Loaded>
    </div>
  );
}

function Actions({ id, name, status }: Pick<Account, 'id' | 'status'> & { name: string }): VNode {
  const { run, error } = useAction({ occasion: status });

  async function noted(command: Promise<Account>): Promise<Account> {
    const account = await command;
    remember(['admin', 'player', id], account);
    return account;
  }
  async function issueToken(): Promise<string> {
    // The old link may stop working, though no reply comes.
    dropIssued(id);
    noteIssued({ id, name, ...(await admin().replaceToken(id)) });
    return `${name} has a new sign-in link, for you to hand over.`;
  }
  const reinstate = (): Promise<string> => noted(admin().reinstate(id)).then(() => `${name} can play again.`);
  const suspend = (): Promise<string> => noted(admin().suspend(id)).then(() => `${name} is suspended.`);
  const erase = (): Promise<string> =>
    admin()
      .erase(id)
      .then(() => `${name} has been erased.`);

  return (
    <Card title={name} actions={<StatusBadge status={status} />}>
      <RenameForm
        label="New name"
        name={name}
        rename={async (typed) => (await noted(admin().renamePlayer(id, typed))).name}
      />
      <div class="row">
        <a class="button" href={`#/admin/games?player=${id}`}>
          Games
        </a>
        <a class="button" href={`#/admin/log?actor=${id}`}>
          Events
        </a>
        <a class="button" href={`#/admin/fair-play/moves?player=${id}`}>
          Fair-play report
        </a>
        <a class="button" href={`#/admin/fair-play/void?player=${id}`}>
          Void games…
        </a>
        <ConfirmButton
          key="token"
          label="Issue a token"
          question={`Issue a new token for ${name}?`}
          onConfirm={() => run('Issuing a token…', issueToken)}
        >
          <p>The old one stops working.</p>
        </ConfirmButton>
        {status === 'suspended' ? (
          <button onClick={() => run(`Reinstating ${name}…`, reinstate)}>Reinstate</button>
        ) : (
          <ConfirmButton
            key="suspend"
            label="Suspend"
            question={`Suspend ${name}?`}
            onConfirm={() => run(`Suspending ${name}…`, suspend)}
          >
            <p>They resign their live games, and stay ranked.</p>
          </ConfirmButton>
        )}
        <ConfirmButton
          key="erase"
          label="Erase"
          question={`Erase ${name} for good?`}
          onConfirm={() => run(`Erasing ${name}…`, erase)}
        >
          <p>Their games stay, with no name. This cannot be undone.</p>
        </ConfirmButton>
      </div>
      <Failure error={error} />
    </Card>
  );
}
