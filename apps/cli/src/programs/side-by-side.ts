import { availableParallelism } from 'node:os';
import { EXIT, Failure } from '../failure.js';
import { print, type Shell } from '../shell.js';
import { Progress } from './progress.js';
import { Runner } from './runner.js';

export interface Work<Task> {
  readonly tasks: Iterator<Task> & Iterable<Task>;
  /** What progress counts, how many there are, and how many one task has. */
  readonly unit: { readonly noun: string; readonly total: number; readonly perTask: number };
  readonly concurrency?: number;
  /** In one task, one program at a time may think. */
  run(task: Task, runner: Runner): Promise<void>;
}

/** Does the tasks, no more at once than there are cores, and shows how far it is. Ctrl-C drops those that are under way. */
export async function sideBySide<Task>(
  work: Work<Task>,
  shell: Shell,
): Promise<{ runner: Runner; isStopped: boolean }> {
  const { tasks, unit, concurrency = Infinity } = work;
  const cores = availableParallelism();
  if (Number.isFinite(concurrency) && concurrency > cores)
    print(shell.stderr, `This machine has ${cores} cores, so no more programs than that think at once.`);

  const [runner, progress] = [new Runner(shell.env), new Progress(shell.stderr, unit.noun, unit.total)];
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) shell.on(signal, () => runner.stop());

  async function lane(): Promise<void> {
    for (const task of tasks) {
      await work.run(task, runner);
      progress.add(unit.perTask);
    }
  }
  const lanes = Array.from({ length: Math.min(concurrency, cores) }, () =>
    lane().catch((error: unknown) => {
      runner.stop();
      return error as Error;
    }),
  );
  const errors = (await Promise.all(lanes)).filter((error) => error !== undefined);
  progress.end();
  await runner.close();
  for (const sentence of runner.givenUp()) print(shell.stderr, sentence);

  const unexpected = errors.find(
    (error) => !(error instanceof Failure && error.exitCode === EXIT.interrupted),
  );
  if (unexpected) throw unexpected;
  return { runner, isStopped: errors.length > 0 };
}
