import {
  type Answer,
  type Fault,
  FAULT_KINDS,
  isFault,
  type Player,
  type Position,
  refusalOf,
} from '#contest';
import { gameLine, positionLine } from './connectx-host.js';
import type { Program } from './read-programs.js';
import type { RunningProgram } from './running-program.js';

/** For a program to start, and for an agent's file to run before each game. */
const START_MS = 15_000;

/** What a start may take beyond twice the slowest that the program has had. */
const START_LEEWAY_MS = 3000;

/** A program that runs out of time so often before its first answer is asked no more. Each of its games would be a wait. */
const MOST_SILENCES = 3;

/** What a program has done so far, in all of its processes. */
export interface Conduct {
  slowestStartMs?: number;
  hasAnswered?: true;
  readonly silences: Fault[];
  lastAsked?: Position;
}

/** The fault with which it loses every game from now on, if it is asked no more. */
export function lastStraw({ hasAnswered, silences }: Conduct): Fault | undefined {
  return hasAnswered ? undefined : silences[MOST_SILENCES - 1];
}

/** The one adapter: a position in, a column out. It plays one game at a time, and starts its program again after a fault. */
export class Seat implements Player {
  private game?: string;
  private isStarting = false;

  constructor(
    private readonly program: Program,
    private readonly conduct: Conduct,
    private readonly start: () => RunningProgram,
    public running?: RunningProgram,
  ) {}

  async move(position: Position, moveMs: number): Promise<Answer> {
    const { conduct } = this;
    const silence = lastStraw(conduct);
    if (silence) return silence;

    conduct.lastAsked = position;
    const answer =
      (position.game === this.game ? undefined : await this.begin(position.game, moveMs)) ??
      (await this.ask(position));
    if (!isFault(answer)) conduct.hasAnswered = true;
    else {
      this.game = undefined;
      if (FAULT_KINDS[answer.name] === 'timeout' && !conduct.hasAnswered) conduct.silences.push(answer);
    }
    return answer;
  }

  /** It readies a game, which `move` does by itself. Called early, it keeps the start off a server's clock. */
  async begin(game: string, moveMs: number): Promise<Fault | undefined> {
    if (!this.running?.isSound) {
      await this.running?.kill();
      [this.running, this.isStarting] = [this.start(), this.program.kind !== 'agent'];
    }
    this.running.forgetErrors();
    this.game = game;
    if (this.program.kind !== 'agent') return undefined;

    const reply = await this.running.ask(gameLine(moveMs), START_MS);
    if (!isFault(reply) && reply.line === 'ready') return undefined;
    this.game = undefined;
    return isFault(reply)
      ? { ...reply, why: `${reply.why} Its file was still being run.` }
      : this.faultIn(reply.line);
  }

  private async ask(position: Position): Promise<Answer> {
    const { conduct, isStarting } = this;
    const running = this.running as RunningProgram;
    // A command does not say when it has started, so its first move is not charged.
    const startMs = isStarting
      ? Math.min(START_MS, START_LEEWAY_MS + 2 * (conduct.slowestStartMs ?? Infinity))
      : 0;
    const request = this.program.kind === 'agent' ? positionLine(position) : JSON.stringify(position);
    const reply = await running.ask(request, position.timeLeftMs + startMs);
    this.isStarting = false;
    if (isFault(reply))
      return isStarting && reply.name === 'timeout'
        ? { ...reply, why: `${reply.why} Does it flush its output?` }
        : reply;
    if (isStarting) conduct.slowestStartMs = Math.max(conduct.slowestStartMs ?? 0, reply.ms);

    if (!/^[+-]?\d+(\.0+)?$/.test(reply.line)) return this.faultIn(reply.line);
    const [column, firstColumn] = [Number(reply.line), this.program.kind === 'agent' ? 0 : 1] as const;
    const refusal = refusalOf(position, column, firstColumn);
    if (refusal) return running.faultOf('illegal move', refusal);
    return { column: column + 1 - firstColumn, ms: isStarting ? 0 : reply.ms };
  }

  /** A line that is no column. */
  private async faultIn(line: string): Promise<Fault> {
    const running = this.running as RunningProgram;
    const told =
      this.program.kind === 'agent' &&
      /^\{"name": "([a-z ]+)", "why": ("(?:[^"\\]|\\["\\nrtbf]|\\u[\da-f]{4})*")\}$/.exec(line);
    if (told && Object.hasOwn(FAULT_KINDS, String(told[1])))
      return running.faultOf(told[1] as Fault['name'], JSON.parse(String(told[2])) as string);

    // Its real answer may be still to come, and would be taken for the next.
    await running.kill();
    const why = `It printed ${JSON.stringify(line.slice(0, 80))}, which is no column. Anything else belongs on standard error.`;
    return running.faultOf('illegal move', why);
  }
}
