import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Page, ProjectionStatus } from '#client';
import { useAction } from '../state/use-action.js';
import { type Read, remember, useRead } from '../state/use-read.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { Card } from '../ui/page.js';
import { Failure, Loaded } from '../ui/states.js';
import { counted } from '../ui/words.js';
import { admin, mayActAs } from './admin.js';
import { isLogDamaged, lastVerify, noteRebuild } from './last-verify.js';

const BADGES = { live: 'badge good', rebuilding: 'badge accent', halted: 'badge bad' };
const KEY = ['admin', 'projections'];
const EVERY_MS = { usually: 2000, rebuilding: 250 };

export function useProjections(): Read<Page<ProjectionStatus>> {
  return useRead(KEY, (client) => admin(client).projections(), { everyMs: EVERY_MS.usually });
}

export function Projections(): VNode {
  return (
    <Card title="Read models">
      <p class="muted">A rebuild folds the whole log again, while play goes on.</p>
      <Loaded read={useProjections()}>
        {({ items }) => items.map((status) => <Projection key={status.name} {...status} />)}
      </Loaded>
    </Card>
  );
}

function Projection({
  name,
  state,
  position,
  lag,
  rebuildPosition,
  reason,
  hasLostEvents,
}: ProjectionStatus): VNode {
  const [outcome, setOutcome] = useState('');
  const { run, error } = useAction({ occasion: lastVerify.value?.at });

  async function rebuildAndTell(): Promise<string> {
    setOutcome('');
    const sentence = await rebuild(name);
    if (sentence) setOutcome(sentence);
    return sentence ?? `The rebuild of ${name} has halted.`;
  }

  return (
    <div class="projection" role="group" aria-label={name}>
      <div class="card-head">
        <p>
          <strong>{name}</strong>{' '}
          {state === 'live' && isLogDamaged.value ? (
            <span class="badge bad">
              {lastVerify.value?.isHeadInDoubt ? 'its log is in doubt' : 'follows a damaged log'}
            </span>
          ) : (
            <span class={BADGES[state]}>{state}</span>
          )}
          <small class="muted">
            At event {position.toLocaleString()}
            {lag > 0 && `, ${counted(lag, 'event')} behind`}
          </small>
        </p>
        {rebuildPosition === null && mayActAs('admin') && (
          <ConfirmButton
            label={`Rebuild ${name}`}
            question={
              isLogDamaged.value || hasLostEvents ? `Rebuild ${name} from a damaged log?` : `Rebuild ${name}?`
            }
            onConfirm={() => run(`Rebuilding ${name}…`, rebuildAndTell)}
          >
            <p>
              {isLogDamaged.value || hasLostEvents
                ? 'The log is damaged, and that needs a backup. A rebuild does not mend it: it replaces the rows that were right with whatever the log says now, forged results too. That cannot be undone.'
                : 'Its rows are replaced with what the log gives. Verify first: a damaged log needs a backup, and a rebuild would spread the damage.'}
            </p>
          </ConfirmButton>
        )}
        {rebuildPosition !== null && (
          <progress aria-label={`Rebuilding ${name}`} max={position + lag} value={rebuildPosition} />
        )}
      </div>
      {reason && (
        <p class="failure">
          {rebuildPosition === null
            ? reason
            : `The rebuild has halted, and is tried again each second. ${reason}`}
        </p>
      )}
      {!reason && <Failure error={error} />}
      {state === 'live' && outcome && <small class="muted">{outcome}</small>}
    </div>
  );
}

/** The service only begins it, so this watches it to its end. It resolves with nothing if that is a halt. */
async function rebuild(name: string): Promise<string | undefined> {
  // First, since it may begin though no reply comes.
  noteRebuild();
  await admin().rebuild(name);
  for (;;) {
    const page = await admin().projections();
    remember(KEY, page);
    const status = page.items.find((item) => item.name === name);
    if (!status || status.state === 'halted') return undefined;
    if (status.rebuildPosition === null) return `Rebuilt ${name} from ${counted(status.position, 'event')}.`;
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS.rebuilding));
  }
}
