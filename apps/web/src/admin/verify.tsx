import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Finding, VerifyProgress } from '#client';
import { headText, ID_PATTERN, MAX_FINDINGS, readHead, TREE } from '#contract';
import { useAction } from '../state/use-action.js';
import { ConfirmButton } from '../ui/confirm-button.js';
import { CopyField } from '../ui/copy-field.js';
import { Form, TextField } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Failure } from '../ui/states.js';
import { counted, When } from '../ui/words.js';
import { admin, mayActAs } from './admin.js';
import { isLogDamaged, lastVerify, noteRebuild, type Verified } from './last-verify.js';
import { PlayerById } from './player-by-id.js';
import { useProjections } from './projections.js';

/** Of the verify that is under way, which goes on while other pages are looked at. */
const progress = signal<VerifyProgress | undefined>(undefined);

async function verify(noted: string): Promise<string> {
  // A good verdict must not outlast a later attempt. A bad one is worth keeping until there is another.
  if (lastVerify.value?.verdict.ok) lastVerify.value = null;
  const head = readHead(noted);
  if (noted.trim() && !head)
    throw new Error('A head is a position, a colon and 64 hex digits, as shown after a verify.');

  const findings: Finding[] = [];
  progress.value = { kind: 'progress', step: 'log', done: 0, total: null };
  try {
    for await (const line of admin().verify({ head })) {
      if (line.kind === 'progress') progress.value = line;
      else if (line.kind === 'finding') findings.push(line);
      else
        lastVerify.value = {
          verdict: line,
          findings,
          at: new Date().toISOString(),
          isHeadInDoubt: findings.length === 1 && findings[0]?.message.includes('noted') === true,
        };
    }
  } finally {
    progress.value = undefined;
  }
  return findings.length > 0 ? 'Verify has ended, with findings.' : 'Verify has ended, with no finding.';
}

export function Verify(): VNode {
  const [noted, setNoted] = useState('');
  const { run, error } = useAction({ changes: 'nothing' });
  const [running, last] = [progress.value, lastVerify.value];
  const isHalted = useProjections().value?.items.some(({ state }) => state === 'halted');
  const isContradicted = last?.verdict.ok && isHalted;

  return (
    <Card title="Verify">
      <p class="muted">
        Checks the hash chain, every event against the rules, and every read model against the log.
      </p>
      <Form onSubmit={() => running ?? run('Verifying…', () => verify(noted))}>
        <TextField
          label="A head that you noted earlier, if any"
          placeholder="POSITION:HASH"
          value={noted}
          onValue={setNoted}
        />
        <button class="primary" aria-disabled={running !== undefined}>
          Verify
        </button>
      </Form>
      <Failure error={error} />
      {running && (
        <label class="field">
          <span>{running.step === 'log' ? 'Checking the log' : `Comparing ${running.step}`}</span>
          <progress
            key={running.step}
            max={running.total ?? undefined}
            {...(running.total !== null && { value: running.done })}
          />
        </label>
      )}
      {!running && last?.isOutdated && (
        <p class="muted">A rebuild has been asked for since the last verify. Verify again.</p>
      )}
      {!running && last && !last.isOutdated && !isContradicted && <Result {...last} />}
    </Card>
  );
}

function Result({ verdict: { ok, checked, head }, findings, at, isHeadInDoubt }: Verified): VNode {
  return (
    <>
      <p class={ok ? 'verdict good' : 'verdict bad'}>
        {ok
          ? `All is sound: ${counted(checked, 'event')} verified.`
          : `Verify failed, with ${counted(findings.length, 'finding')}.`}
        {findings.length === MAX_FINDINGS && ' It stopped there, so there may be more.'}{' '}
        <When at={at} isExact />
      </p>
      {ok && <CopyField label="Keep this head somewhere else" text={headText(head)} />}
      {isHeadInDoubt && (
        <p>
          <strong>Check the head that you typed first.</strong> If it is right, and from this store, the log
          was cut or rewritten, and that needs a backup.
        </p>
      )}
      {isLogDamaged.value && !isHeadInDoubt && (
        <p>
          <strong>The log itself is damaged. Restore a backup:</strong> a rebuild would only copy the damage
          into the ranking.
        </p>
      )}
      {!ok && !isLogDamaged.value && findings.some(({ projection }) => projection) && (
        <p>The log is sound. A rebuild mends a read model that differs from it.</p>
      )}
      {findings.some(({ projection }) => projection === TREE) && mayActAs('admin') && <RebuildTree />}
      {!ok && (
        <ol class="findings">
          {findings.map((finding, index) => (
            <li key={index}>
              <FindingText {...finding} /> {!isHeadInDoubt && <strong>{remedyFor(finding)}</strong>}
            </li>
          ))}
        </ol>
      )}
    </>
  );
}

/** Nothing, if its message says so already. Only what has a projection can be made again from the log. */
function remedyFor({ layer, projection, message }: Finding): string {
  if (/restore a backup|fourfold restore/i.test(message)) return '';
  if (layer !== 'read-models' || !projection) return 'Restore a backup.';
  const rebuild = `Rebuild ${projection === TREE ? 'the tree' : projection}.`;
  return mayActAs('admin') ? rebuild : `${rebuild} That needs the role admin.`;
}

function RebuildTree(): VNode {
  const { run, error } = useAction();

  async function rebuild(): Promise<string> {
    await admin().rebuild(TREE);
    noteRebuild();
    return 'The tree is dropped, and the next proof builds it again.';
  }
  return (
    <>
      <div class="row">
        <ConfirmButton
          label="Rebuild the tree"
          question="Rebuild the Merkle tree?"
          onConfirm={() => run('Dropping the tree…', rebuild)}
        >
          <p>Its tiles are dropped, and made again from the log for the next checkpoint or proof.</p>
        </ConfirmButton>
      </div>
      <Failure error={error} />
    </>
  );
}

/** A finding has ids where a person needs names. */
function FindingText({ message, game, table, row }: Finding): VNode {
  const gameId = game ?? row?.game_id ?? (table === 'game_rows' ? row?.id : undefined);
  const parts = message.split(new RegExp(`(${ID_PATTERN})`));
  return (
    <>
      {parts.map((part, index) =>
        index % 2 === 1 && part !== gameId ? <PlayerById key={index} id={part} /> : part,
      )}{' '}
      {gameId && <a href={`#/admin/games/${gameId}`}>Audit it</a>}
    </>
  );
}
