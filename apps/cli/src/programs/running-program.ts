import { once } from 'node:events';
import { setImmediate as nextPoll, setTimeout as sleep } from 'node:timers/promises';
import type { Fault } from '#contest';
import type { Families, Family } from './families.js';

/** No answer is nearly so long. */
const MOST_OUTPUT = 4096;

const ERRORS_KEPT = { bytes: 8192, lines: 8, width: 200 };

/** A program that runs out of time having written so much was not thinking. */
const ENDLESS_BYTES = 100_000;

/** How long a program and its children get to end by themselves, once its input has ended. */
const GRACE_MS = 1000;

/** A line, and how long it took. */
type Reply = { readonly line: string; readonly ms: number } | Fault;

/** One process of a program: a line in, a line out. After any fault that `ask` gives, it is dead. */
export class RunningProgram {
  private readonly family: Family;
  private readonly closed: Promise<unknown>;
  private output = '';
  private errors: Buffer = Buffer.alloc(0);
  private errorBytes = 0;
  private ending?: string;
  private isPaused = false;
  private familySize?: number;
  private wake = (): void => undefined;

  constructor(
    argv: readonly string[],
    private readonly families: Families,
  ) {
    this.family = families.start(argv);
    const { parent } = this.family;
    this.closed = new Promise((resolve) => parent.once('close', resolve));
    // Its end is told by its exit.
    parent.stdin.on('error', () => undefined);
    parent.on('error', ({ message }) => this.ended(`It could not be started: ${message}.`));
    parent.on('exit', (code, signal) =>
      this.ended(signal ? `It was ended by ${signal}.` : `It exited with ${String(code)}.`),
    );
    parent.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.output += text;
      if (this.output.length > MOST_OUTPUT) parent.stdout.pause();
      this.wake();
    });
    parent.stderr.on('data', (bytes: Buffer) => {
      this.errorBytes += bytes.length;
      this.errors = Buffer.concat([this.errors, bytes.subarray(-ERRORS_KEPT.bytes)]).subarray(
        -ERRORS_KEPT.bytes,
      );
    });
  }

  /** It runs, and has printed nothing that it was not asked for. */
  get isSound(): boolean {
    return !this.ending && this.output.length <= MOST_OUTPUT && this.output.trim() === '';
  }

  async ask(request: string, limitMs: number): Promise<Reply> {
    if (this.output.trim() !== '') return this.fail(...this.surplus());
    const [start, errorBytes] = [this.now(), this.errorBytes];
    this.family.parent.stdin.write(`${request}\n`);

    for (let isLate = false; ;) {
      const ms = this.now() - start;
      const [whole, line] = /^\s*(\S.*)\r?\n/.exec(this.output) ?? [];
      if (this.output.length > MOST_OUTPUT) return this.fail(...this.surplus());
      if (whole && line && ms <= limitMs) {
        this.output = this.output.slice(whole.length);
        return { line: line.trim(), ms };
      }
      if (ms > limitMs) return this.fail(...this.lateness(limitMs, this.errorBytes - errorBytes));
      if (isLate) return this.fail('crash', String(this.ending));
      // What it printed before it ended may be read after its end is known.
      isLate = this.ending !== undefined;
      await (isLate ? this.kill() : this.change(limitMs - ms));
    }
  }

  /** For a fault that leaves it running. Its standard error is another pipe, which may be read later than its answer. */
  async faultOf(name: Fault['name'], why: string): Promise<Fault> {
    await nextPoll();
    await nextPoll();
    const lines = this.errors
      .toString()
      .split(/[\r\n]+/)
      .filter((line) => line.trim() !== '');
    return {
      name,
      why,
      errors: lines.slice(-ERRORS_KEPT.lines).map((line) => line.slice(0, ERRORS_KEPT.width)),
    };
  }

  forgetErrors(): void {
    this.errors = Buffer.alloc(0);
  }

  /** So that its threads and children take no time from those who play. */
  pause(): void {
    this.isPaused = true;
    this.families.signal(this.family, 'SIGSTOP');
  }

  resume(): void {
    if (this.isPaused) this.families.signal(this.family, 'SIGCONT');
    this.isPaused = false;
  }

  /** Whether it has more processes than it had when they were first counted. */
  hasGrown(): boolean {
    const size = this.families.membersOf(this.family, GRACE_MS).length;
    this.familySize ||= size;
    return size > this.familySize;
  }

  /** Ends its input, and resolves with a fault if it then ends and leaves others running. */
  async retire(): Promise<Fault | undefined> {
    const { parent } = this.family;
    this.resume();
    parent.stdin.end();
    const deadline = performance.now() + GRACE_MS;
    if (!this.ending)
      await once(parent, 'exit', { signal: AbortSignal.timeout(GRACE_MS) }).catch(() => undefined);
    while (this.families.membersOf(this.family).length > 0 && performance.now() < deadline) await sleep(100);

    const isLeaving = this.ending !== undefined && this.families.membersOf(this.family).length > 0;
    await this.kill();
    return isLeaving
      ? this.faultOf('process left behind', 'It ended, and a process that it had started ran on.')
      : undefined;
  }

  async kill(): Promise<void> {
    const { stdout, stderr } = this.family.parent;
    this.ending ??= 'It was stopped.';
    this.families.kill(this.family);
    stdout.resume();
    // A process that could not be found may hold its pipes open.
    await Promise.race([this.closed, sleep(GRACE_MS, undefined, { ref: false })]);
    stdout.destroy();
    stderr.destroy();
  }

  private ended(how: string): void {
    this.ending ??= how;
    this.wake();
  }

  private change(withinMs: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, withinMs + 1);
      this.wake = (): void => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  private now(): number {
    return this.families.stopwatch.now();
  }

  private surplus(): [Fault['name'], string] {
    const advice = 'Anything but its column belongs on standard error.';
    return this.output.length > MOST_OUTPUT
      ? ['endless output', `It printed far more than a column. ${advice}`]
      : ['illegal move', `It printed ${JSON.stringify(this.output.trim().slice(0, 80))} unasked. ${advice}`];
  }

  private lateness(limitMs: number, errorBytes: number): [Fault['name'], string] {
    const why = `It did not answer within ${Number((limitMs / 1000).toFixed(2))} s.`;
    if (errorBytes > ENDLESS_BYTES) return ['timeout with endless output', why];
    return ['timeout', /^\s*\S.*$/.test(this.output) ? `${why} It began a line, and did not end it.` : why];
  }

  private async fail(name: Fault['name'], why: string): Promise<Fault> {
    await this.kill();
    return this.faultOf(name, why);
  }
}
