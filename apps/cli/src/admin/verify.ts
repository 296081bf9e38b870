import { type Finding, type Head, isProblem, type Verdict } from '#client';
import { headText, MAX_FINDINGS } from '#contract';
import { Failure } from '../failure.js';
import { readCheckpointFile } from '../read-text.js';
import { counted, print, printJson, type Shell } from '../shell.js';
import { type AdminOptions, withAdmin } from './with-admin.js';

export interface VerifyOptions extends AdminOptions {
  readonly head?: Head;
  readonly checkpoint?: string;
}

export async function verify(options: VerifyOptions, shell: Shell): Promise<void> {
  const checkpoint =
    options.checkpoint === undefined ? undefined : await readCheckpointFile(options.checkpoint, shell);
  return withAdmin(options, shell, async ({ admin, bar }) => {
    const findings: Finding[] = [];

    for await (const line of admin.verify({ head: options.head, checkpoint })) {
      if (line.kind === 'progress') {
        bar.show(line.step === 'log' ? 'Checking the log' : `Comparing ${line.step}`, line.done, line.total);
        continue;
      }
      bar.clear();
      if (line.kind === 'finding') findings.push(line);
      if (line.kind === 'finding' && !options.json) print(shell.stdout, line.message);
      if (line.kind === 'verdict') conclude(line, findings, options, shell);
    }
  }).catch((error: unknown) => {
    if (!isProblem(error, 'invalid-request') || error.problem.errors?.[0]?.field !== 'checkpoint')
      throw error;
    throw new Failure(
      `${String(options.checkpoint)} is not a checkpoint. It must be the text of GET /v1/checkpoint, whole and unchanged.`,
    );
  });
}

function conclude(
  { ok, checked, head }: Verdict,
  findings: Finding[],
  { json, checkpoint }: VerifyOptions,
  shell: Shell,
): void {
  if (json) printJson(shell.stdout, { ok, checked, head, findings });
  const limit = findings.length === MAX_FINDINGS ? ' It stopped there, so there may be more.' : '';
  if (!ok)
    throw new Failure(
      `Verify failed, with ${counted(findings.length, 'finding')}.${limit} ${advice(findings)}`,
    );
  if (json) return;

  print(
    shell.stdout,
    `Verified ${counted(checked, 'event')}: the hash chain, every game and every read model.`,
  );
  if (checkpoint !== undefined) print(shell.stdout, 'The log begins with that of the checkpoint.');
  print(shell.stdout, `Keep the head somewhere else, to give as --head next time:\n${headText(head)}`);
}

function advice(findings: Finding[]): string {
  if (findings.some(({ layer }) => layer === 'storage'))
    return 'The database is damaged, so the check could not finish.';
  if (findings.some(({ layer }) => layer !== 'read-models'))
    return 'The log is damaged, so the read models were not compared with it.';
  const projections = new Set(findings.flatMap(({ projection }) => projection ?? []));
  return projections.size > 0
    ? `To mend it: ${[...projections].map((name) => `fourfold rebuild ${name}`).join('; ')}`
    : 'The log is sound, and the table of players is not. Restore a backup.';
}
