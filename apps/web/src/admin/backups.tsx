import type { VNode } from 'preact';
import type { BackupPage } from '#client';
import { service } from '../state/accounts.js';
import { useAction } from '../state/use-action.js';
import { type Read, useRead } from '../state/use-read.js';
import { Card } from '../ui/page.js';
import { Failure, Loaded } from '../ui/states.js';
import { counted, When } from '../ui/words.js';
import { admin, mayActAs } from './admin.js';

/** That of a large club takes minutes. */
const PATIENCE_MS = 1_800_000;

function useBackups(): Read<BackupPage> {
  return useRead(['admin', 'backups'], (client) => admin(client).backups());
}

/** For every other tab, since nobody looks at this card until it is too late. */
export function BackupWarning(): VNode | null {
  if (!useBackups().value?.failure) return null;
  return (
    <p class="failure" role="alert">
      Backups are failing. <a href="#/admin/health">See why</a>
    </p>
  );
}

export function Backups(): VNode {
  return (
    <Card title="Backups">
      <Loaded read={useBackups()}>
        {(page) =>
          page.folder === null ? (
            <p class="muted">
              This server makes none: it is on Postgres, or they are turned off. Back up the database, or run{' '}
              <code>fourfold export</code> each night.
            </p>
          ) : (
            <Folder {...page} />
          )
        }
      </Loaded>
    </Card>
  );
}

function Folder({ folder, failure, items }: BackupPage): VNode {
  const { run, error, isBusy } = useAction({ occasion: items[0]?.file });

  async function backUp(): Promise<string> {
    const { head } = await admin(service.withOptions({ timeoutMs: PATIENCE_MS })).makeBackup();
    return `Backed up ${counted(head.position, 'event')}.`;
  }
  return (
    <>
      <p>
        One is made each day, in <code class="path">{folder}</code> on the server.{' '}
        <strong>Keep a copy of that folder on another disk.</strong> To go back to the newest, stop the server
        and run <code>fourfold restore</code>.
      </p>
      {failure ? <p class="failure path">{failure}</p> : <Failure error={error} />}
      {items.length === 0 ? (
        <p class="muted">There is none yet. The first is made once somebody has registered.</p>
      ) : (
        <ul class="entries" aria-label="Backups">
          {items.map(({ file, madeAt, head, bytes }) => (
            <li key={file}>
              <When at={madeAt} />{' '}
              <small class="muted">
                {counted(head.position, 'event')}, {Math.ceil(bytes / 1000).toLocaleString()} kB
              </small>
            </li>
          ))}
        </ul>
      )}
      {mayActAs('admin') && (
        <p>
          <button aria-disabled={isBusy} onClick={() => run('Backing up…', backUp)}>
            Back up now
          </button>
        </p>
      )}
    </>
  );
}
