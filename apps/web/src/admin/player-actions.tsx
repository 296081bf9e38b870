import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Account } from '#client';
import { forgetErased } from '../account/erasures.js';
import { useProvider } from '../state/club.js';
import { useAction } from '../state/use-action.js';
import { remember } from '../state/use-read.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { DataDownload } from '../ui/data-download.js';
import { Card } from '../ui/page.js';
import { RenameForm } from '../ui/rename-form.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { Name } from '../ui/words.js';
import { AccountHistory } from './account-history.js';
import { admin, mayActAs } from './admin.js';
import { CardEffects, TokenEffects } from './cards/new-cards.js';
import { issueCards, issueToken } from './cards/requests.js';
import { NoteField } from './notes.js';
import { useAccount } from './player-by-id.js';
import { MergeCard, MergedCard } from './player-merge.js';
import { ReferenceForm } from './reference-form.js';

export function StatusBadge({ status, mergedInto }: Pick<Account, 'status' | 'mergedInto'>): VNode {
  if (mergedInto && status !== 'erased') return <span class="badge">merged</span>;
  return <span class={status === 'suspended' ? 'badge bad' : 'badge'}>{status}</span>;
}

/** It takes the focus as a whole, and never into a field: what is typed next may be meant for another player. */
export function PlayerActions({ id }: { id: string }): VNode {
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => panel.current?.focus(), []);

  return (
    <div class="focus-target stack" ref={panel} tabIndex={-1} role="group" aria-label="The chosen player">
      <Loaded read={useAccount(id)}>
        {({ name, bot, status, mergedInto, reference }) =>
          name === null ? (
            <Card title="Erased">
              <Empty title="The name and the token are gone" />
            </Card>
          ) : (
            <>
              <Actions {...{ id, name, bot, status, mergedInto, reference }} />
              {mergedInto ? (
                <MergedCard player={{ id, name, bot }} into={mergedInto} />
              ) : (
                mayActAs('admin') && <MergeCard player={{ id, name, bot }} />
              )}
              {mayActAs('admin') && (
                <DataDownload
                  player={{ id, name }}
                  title="Their data"
                  label="Download their data"
                  read={() => admin().exportPlayer(id)}
                >
                  One JSON file with all that is held on them. It has admins’ notes, which their own download
                  lacks, so read those before you hand it over.
                </DataDownload>
              )}
            </>
          )
        }
      </Loaded>
      <AccountHistory id={id} />
    </div>
  );
}

function Actions({
  id,
  name,
  bot,
  status,
  mergedInto,
  reference,
}: Pick<Account, 'id' | 'bot' | 'status' | 'mergedInto' | 'reference'> & { name: string }): VNode {
  const { run, error } = useAction({ occasion: status });
  const [note, setNote] = useState<string>();
  const provider = useProvider();
  useEffect(() => setNote(undefined), [status]);

  async function noted(command: Promise<Account>): Promise<Account> {
    const account = await command;
    remember(['admin', 'player', id], account);
    return account;
  }
  const newCard = (): Promise<string> =>
    issueCards([id]).then(() => `${name} has a new card, for you to hand over.`);
  const newToken = (): Promise<string> =>
    issueToken(id).then(() => `${name} is signed out everywhere, and has a new card for you to hand over.`);
  const reinstate = (): Promise<string> => noted(admin().reinstate(id)).then(() => `${name} can play again.`);
  const suspend = (): Promise<string> =>
    noted(admin().suspend(id, { note })).then(() => `${name} is suspended.`);
  const unlink = (): Promise<string> =>
    admin()
      .unlink(id)
      .then(() => `${name} is not linked to the provider now.`);
  async function erase(): Promise<string> {
    await admin()
      .erase(id)
      .catch(async (failure: unknown) => {
        // Only the reply may have been lost.
        const account = await admin()
          .player(id)
          .catch(() => undefined);
        if (account?.status !== 'erased') throw failure;
      });
    forgetErased({ id, name });
    return `${name} has been erased.`;
  }

  return (
    <Card title={<Name player={{ name, bot }} />} actions={<StatusBadge {...{ status, mergedInto }} />}>
      {mayActAs('admin') && (
        <RenameForm
          label="New name"
          name={name}
          rename={async (typed) => (await noted(admin().renamePlayer(id, typed))).name}
        />
      )}
      <ReferenceForm {...{ id, name, reference }} />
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
        {mayActAs('organiser') && (
          <>
            <a class="button" href={`#/admin/fair-play/void?player=${id}`}>
              Void games…
            </a>
            {!mergedInto && (
              <>
                <ConfirmButton
                  label="New card"
                  question={`Make a new card for ${name}?`}
                  onConfirm={() => run('Making a card…', newCard)}
                >
                  <CardEffects />
                  <p>
                    If somebody else has signed in as them, or their old card has no code, issue a token
                    instead.
                  </p>
                </ConfirmButton>
                <ConfirmButton
                  label="Issue a token"
                  question={`Issue a new token for ${name}?`}
                  onConfirm={() => run('Issuing a token…', newToken)}
                >
                  <TokenEffects provider={provider} />
                  <p>If they have only lost their card, “New card” is enough.</p>
                </ConfirmButton>
              </>
            )}
            {provider && (
              <ConfirmButton
                label="Unlink"
                question={`Unlink ${name} from ${provider}?`}
                onConfirm={() => run(`Unlinking ${name}…`, unlink)}
              >
                <p>
                  Their account there signs them in no more. Their devices stay signed in, until you issue a
                  token.
                </p>
              </ConfirmButton>
            )}
          </>
        )}
        {mayActAs('admin') && (
          <>
            {status === 'suspended' ? (
              <button onClick={() => run(`Reinstating ${name}…`, reinstate)}>Reinstate</button>
            ) : (
              !mergedInto && (
                <ConfirmButton
                  key="suspend"
                  label="Suspend"
                  question={`Suspend ${name}?`}
                  onConfirm={() => run(`Suspending ${name}…`, suspend)}
                >
                  <p>They resign their live games, and stay ranked.</p>
                  <NoteField value={note} onValue={setNote} />
                </ConfirmButton>
              )
            )}
            <ConfirmButton
              key="erase"
              label="Erase"
              question={`Erase ${name} for good?`}
              onConfirm={() => run(`Erasing ${name}…`, erase)}
            >
              <p>
                Any account that is merged with this one is erased too. Their games stay, with no name. The
                notes on their account and on their games go. This cannot be undone.
              </p>
            </ConfirmButton>
          </>
        )}
      </div>
      <Failure error={error} />
    </Card>
  );
}
