import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { Stopwatch } from './stopwatch.js';

/** Every process inherits it, also one that leaves its parent's group. */
const MARK = 'CONNECT_FOUR_PROGRAM';

/** It outlives this process, however that ends, and then ends the groups of the last line that it was sent. */
const UNDERTAKER = 'while read -r line; do groups=$line; done; [ -z "$groups" ] || kill -9 $groups';

/** A program's process, and all that come from it. */
export interface Family {
  readonly parent: ChildProcessWithoutNullStreams;
  readonly mark: string;
}

/** Starts programs, each as a process group, and sees to it that nothing of them is left. */
export class Families {
  readonly stopwatch = new Stopwatch();
  private readonly living = new Set<Family>();
  private readonly undertaker = spawn('sh', ['-c', UNDERTAKER], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  private census = { at: -Infinity, members: new Map<string, number[]>() };

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  start([executable = '', ...args]: readonly string[]): Family {
    const mark = randomUUID();
    const parent = this.stopwatch.without(() =>
      spawn(executable, args, { detached: true, env: { ...this.env, [MARK]: mark } }),
    );
    const family = { parent, mark };
    this.living.add(family);
    this.tellUndertaker();
    return family;
  }

  /** Their ids, as of at most so long ago. Only Linux tells. */
  membersOf({ mark }: Family, ageMs = 0): number[] {
    if (performance.now() - this.census.at >= ageMs)
      this.census = { at: performance.now(), members: this.stopwatch.without(takeCensus) };
    return this.census.members.get(mark) ?? [];
  }

  signal({ parent }: Family, signal: NodeJS.Signals): void {
    if (parent.pid) send(-parent.pid, signal);
  }

  kill(family: Family): void {
    if (!this.living.delete(family)) return;
    this.signal(family, 'SIGKILL');
    // One that has left the group may start another meanwhile.
    const killed = new Set<number>();
    for (let count = -1; killed.size > count;) {
      count = killed.size;
      for (const pid of this.membersOf(family)) send(pid, 'SIGKILL', killed);
    }
    this.tellUndertaker();
  }

  close(): void {
    for (const family of this.living) this.kill(family);
    this.undertaker.stdin.end();
    this.stopwatch.close();
  }

  private tellUndertaker(): void {
    this.undertaker.stdin.write(
      `${[...this.living].flatMap(({ parent }) => (parent.pid ? -parent.pid : [])).join(' ')}\n`,
    );
  }
}

function send(pid: number, signal: NodeJS.Signals, sent?: Set<number>): void {
  sent?.add(pid);
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended by itself.
  }
}

function takeCensus(): Map<string, number[]> {
  const members = new Map<string, number[]>();
  const pids = existsSync('/proc/self/environ') ? readdirSync('/proc').map(Number).filter(Boolean) : [];
  for (const pid of pids) {
    const mark = markOf(pid);
    if (mark) members.set(mark, [...(members.get(mark) ?? []), pid]);
  }
  return members;
}

function markOf(pid: number): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'latin1').split(`${MARK}=`)[1]?.split('\0')[0];
  } catch {
    // It has ended, or is another user's.
    return undefined;
  }
}
