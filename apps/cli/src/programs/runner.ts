import type { Fault, Position } from '#contest';
import { EXIT, Failure } from '../failure.js';
import { environmentForPrograms } from './environment.js';
import { Families } from './families.js';
import type { Program } from './read-programs.js';
import { RunningProgram } from './running-program.js';
import { type Conduct, lastStraw, Seat } from './seat.js';

/** How many processes wait for their next game. Beyond that, the one that has waited longest is ended. */
const MOST_IDLE = 64;

/** A fault that cost no game. */
export interface LeftBehind {
  readonly fault: Fault;
  readonly position?: Position;
}

/** Runs programs, and keeps their processes from one game to the next. `close` must be called. */
export class Runner {
  /** At most one for each program, since how many processes it has had is chance. */
  readonly leftBehind = new Map<Program, LeftBehind>();
  private readonly families: Families;
  private readonly conduct = new Map<Program, Conduct>();
  private readonly idle = new Map<RunningProgram, Program>();
  private isStopped = false;

  constructor(env: NodeJS.ProcessEnv) {
    if (process.platform === 'win32')
      throw new Failure('Running programs needs Linux or macOS. On Windows, use WSL.');
    this.families = new Families(environmentForPrograms(env));
  }

  /** A process of the program for this work alone. After `stop`, it rejects, whatever the work has made of that. */
  async withSeat<Result>(program: Program, work: (seat: Seat) => Promise<Result>): Promise<Result> {
    const conduct = this.conduct.get(program) ?? { silences: [] };
    this.conduct.set(program, conduct);
    const [running] = [...this.idle].findLast(([, owner]) => owner === program) ?? [];
    if (running) this.idle.delete(running);
    running?.resume();

    const seat = new Seat(program, conduct, () => this.start(program), running);
    try {
      const result = await work(seat);
      this.requireRunning();
      return result;
    } finally {
      if (seat.running) await this.release(seat.running, program);
    }
  }

  /** A sentence for each program that it has stopped asking. */
  givenUp(): string[] {
    const silent = [...this.conduct].filter(([, conduct]) => lastStraw(conduct));
    return silent.map(
      ([{ name }]) =>
        `${name} ran out of time again and again before its first answer, and was asked no more.`,
    );
  }

  /** It is asked again, however often it has run out of time before its first answer. */
  forgive(program: Program): void {
    this.conduct.get(program)?.silences.splice(0);
  }

  /** Ends every process at once. */
  stop(): void {
    if (!this.isStopped) this.families.close();
    this.isStopped = true;
  }

  /** Lets those that wait end by themselves, and so finds what they leave behind. */
  async close(): Promise<void> {
    await Promise.all([...this.idle].map(([running, program]) => this.retire(running, program)));
    this.stop();
  }

  private start({ argv }: Program): RunningProgram {
    this.requireRunning();
    return new RunningProgram(argv, this.families);
  }

  private async release(running: RunningProgram, program: Program): Promise<void> {
    if (!running.isSound) return running.kill();
    if (running.hasGrown()) return this.retire(running, program);
    // Unless its next game begins at once.
    setImmediate(() => this.idle.has(running) && running.pause());
    const [longest] = this.idle.set(running, program);
    if (longest && this.idle.size > MOST_IDLE) await this.retire(...longest);
  }

  private async retire(running: RunningProgram, program: Program): Promise<void> {
    this.idle.delete(running);
    const fault = await running.retire();
    if (fault && !this.isStopped)
      this.leftBehind.set(program, { fault, position: this.conduct.get(program)?.lastAsked });
  }

  private requireRunning(): void {
    if (this.isStopped) throw new Failure('Stopped.', EXIT.interrupted);
  }
}
