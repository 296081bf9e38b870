import {
  type Answer,
  type Fault,
  FAULT_KINDS,
  isFault,
  type Limits,
  type Position,
  positionAfter,
} from '#contest';
import { CLASSIC, type Shape } from '#rules';
import { Failure } from '../failure.js';
import { faultText } from '../programs/fault-text.js';
import type { Program } from '../programs/read-programs.js';
import { Runner } from '../programs/runner.js';
import type { Seat } from '../programs/seat.js';
import { Cores } from './cores.js';

/** The `game` of a position that is only there to start a program. */
const TRIAL = 'trial';

/** A larger board may be a slip, which is the server's to refuse. */
const MOST_TRIAL_SIDE = 100;

const START_PATIENCE_MS = 60_000;

/** The bot's program, with its processes and the cores that they share. */
export class Engine {
  readonly cores: Cores;
  /** How many games its program has failed in, since it last played one to the end. */
  failures = 0;
  private readonly runner: Runner;
  private trialShape = CLASSIC;

  constructor(
    readonly program: Program,
    readonly limits: Limits,
    cores: number,
    env: NodeJS.ProcessEnv,
  ) {
    this.cores = new Cores(cores);
    this.runner = new Runner(env);
  }

  async requireLoadable(shape: Shape): Promise<void> {
    if (Math.max(shape.columns, shape.rows) <= MOST_TRIAL_SIDE) this.trialShape = shape;
    const fault = await this.withSeat((seat) => this.start(seat));
    if (fault)
      throw new Failure(faultText(`${this.program.name}: ${fault.name}. The bot was not started.`, fault));
  }

  withSeat<Result>(work: (seat: Seat) => Promise<Result>): Promise<Result> {
    return this.runner.withSeat(this.program, work);
  }

  /** For when no clock runs. A fault is left for a move to find. */
  async warmUp(seat: Seat): Promise<void> {
    if (!seat.running?.isSound) await this.cores.use(START_PATIENCE_MS, () => this.start(seat));
  }

  move(seat: Seat, position: Position, moveMs: number): Promise<Answer> {
    // Its next game may have a longer clock, or find its file mended.
    this.runner.forgive(this.program);
    return seat.move(position, moveMs);
  }

  stop(): void {
    this.runner.stop();
  }

  /** An agent says when it is loaded. Only an answer shows that a command is, and a wrong one will do. */
  private async start(seat: Seat): Promise<Fault | undefined> {
    const { moveMs, spareMs } = this.limits;
    if (this.program.kind === 'agent') return seat.begin(TRIAL, moveMs);
    const answer = await this.move(seat, positionAfter(TRIAL, this.trialShape, [], moveMs + spareMs), moveMs);
    return isFault(answer) && FAULT_KINDS[answer.name] !== 'illegal' ? answer : undefined;
  }
}
