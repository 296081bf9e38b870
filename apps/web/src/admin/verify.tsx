import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Finding, Verdict, VerifyProgress } from '#client';
import { headText, readHead } from '#contract';
import { service } from '../state/accounts.js';
import { useAction } from '../state/use-action.js';
import { CopyField } from '../ui/copy-field.js';
import { Form, TextField } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Failure } from '../ui/states.js';
import { counted } from '../ui/words.js';
import { admin } from './admin.js';

interface Run {
  readonly progress?: VerifyProgress;
  readonly findings: readonly Finding[];
  readonly verdict?: Verdict;
}

export function Verify(): VNode {
  const [noted, setNoted] = useState('');
  const [{ progress, findings, verdict }, setRun] = useState<Run>({ findings: [] });
  const [leaving] = useState(() => new AbortController());
  const { run, isBusy, error } = useAction();
  useEffect(() => () => leaving.abort(), []);

  async function verify(): Promise<void> {
    const head = readHead(noted);
    if (noted.trim() && !head)
      throw new Error('A head is a position, a colon and 64 hex digits, as shown after a verify.');

    setRun({ findings: [] });
    for await (const line of admin(service.withOptions({ signal: leaving.signal })).verify({ head })) {
      setRun((last) =>
        line.kind === 'finding'
          ? { ...last, findings: [...last.findings, line] }
          : { ...last, [line.kind]: line },
      );
    }
  }

  return (
    <Card title="Verify">
      <p class="muted">
        Checks the hash chain, every game against the rules, and every read model against the log.
      </p>
      <Form onSubmit={() => run(verify)}>
        <TextField
          label="A head that you noted earlier, if any"
          placeholder="POSITION:HASH"
          value={noted}
          onValue={setNoted}
        />
        <button class="primary" aria-disabled={isBusy}>
          Verify
        </button>
      </Form>
      <Failure error={error} />
      {isBusy && progress && (
        <label class="field">
          <span>{progress.step === 'log' ? 'Checking the log' : `Comparing ${progress.step}`}</span>
          <progress
            key={progress.step}
            max={progress.total ?? undefined}
            {...(progress.total !== null && { value: progress.done })}
          />
        </label>
      )}
      <div role="status">
        {verdict && (
          <p class={verdict.ok ? 'verdict good' : 'verdict bad'}>
            {verdict.ok
              ? `All is sound: ${counted(verdict.checked, 'event')} verified.`
              : `Verify failed, with ${counted(findings.length, 'finding')}.`}
          </p>
        )}
      </div>
      {findings.length > 0 && (
        <ol class="findings">
          {findings.map(({ message, game }) => (
            <li key={message}>
              {message} {game && <a href={`#/admin/games/${game}`}>Audit it</a>}
            </li>
          ))}
        </ol>
      )}
      {verdict?.ok && <CopyField label="Keep this head somewhere else" text={headText(verdict.head)} />}
    </Card>
  );
}
