import { createInterface, type Interface } from 'node:readline';
import type { Game } from '#client';
import { clockText, secretIn } from '#contract';
import { EXIT, Failure } from '../failure.js';
import { print, printable, type Shell } from '../shell.js';
import { paintBoard, wantsColor } from '../paint.js';

const TICK_MS = 200;
const ERASE_LINE = '\r\u001B[K';

/** The player has gone before the end of the game. */
export class Left extends Failure {}

/** Questions and answers, from a keyboard or a pipe. Once the player has left, it throws `Left`. */
export class Terminal {
  private readonly lines: Interface;
  readonly isInteractive: boolean;
  private readonly typedAhead: string[] = [];
  private readonly interruption = new AbortController();
  private hasInputEnded = false;
  private wake?: () => void;

  constructor(private readonly shell: Shell) {
    const { stdin: input, stdout: output } = shell;
    this.isInteractive = input.isTTY === true && output.isTTY === true;
    this.lines = createInterface({
      input,
      output,
      terminal: this.isInteractive,
      crlfDelay: Infinity,
      historySize: 0,
    });

    this.lines.on('line', (line) => {
      this.typedAhead.push(line);
      this.wake?.();
    });
    this.lines.on('close', () => {
      this.hasInputEnded = true;
      this.wake?.();
    });
    // A terminal that has been closed cannot be read or put back as it was. SIGHUP reports that.
    this.lines.on('error', () => undefined);
    // On a keyboard readline takes Ctrl-C for itself, and no signal is raised.
    this.lines.on('SIGINT', () => this.interrupt());
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) shell.on(signal, () => this.interrupt());
  }

  /** Aborts with `Left`, so that a call to a slow server ends too. */
  get interrupted(): AbortSignal {
    return this.interruption.signal;
  }

  say(text: string): void {
    print(this.shell.stdout, text);
  }

  show(game: Game): void {
    this.shell.stdout.write(`\n${paintBoard(game, wantsColor(this.shell))}\n`);
    if (game.clock) this.say(clockText(game.clock));
    this.say(game.message);
  }

  async ask(question: string): Promise<string> {
    return String(await this.askUntil(new AbortController().signal, () => question));
  }

  /** Resolves with nothing if the signal comes first. On a keyboard the question is kept up to date, for a clock in it. */
  async askUntil(signal: AbortSignal, question: () => string): Promise<string | undefined> {
    this.prompt(question());
    const ticker = this.isInteractive ? setInterval(() => this.refresh(question()), TICK_MS) : undefined;
    await this.until(signal, () => this.typedAhead.length > 0 || this.hasInputEnded);
    clearInterval(ticker);
    this.lines.setPrompt('');

    if (this.interruption.signal.aborted) throw this.left();
    if (signal.aborted) {
      this.shell.stdout.write(this.isInteractive ? ERASE_LINE : '\n');
      return undefined;
    }
    const answer = this.typedAhead.shift()?.trim();
    if (answer === undefined) throw this.left();

    // Nothing echoes piped input, and without it the questions would run together.
    const kind = secretIn(answer)?.kind;
    if (this.shell.stdin.isTTY !== true) this.say(kind ? `(a ${kind})` : answer);
    if (answer.toLowerCase() === 'quit') throw new Left('Stopped.', EXIT.done);
    return answer;
  }

  /** A keyboard is heard meanwhile. A pipe's lines are kept for the player's turns. */
  async waitUntil(signal: AbortSignal, { needsInput }: { needsInput: boolean }): Promise<string | undefined> {
    if (this.isInteractive) return this.askUntil(signal, () => '');

    const hasLeft = (): boolean =>
      this.interruption.signal.aborted || (needsInput && this.hasInputEnded && this.typedAhead.length === 0);
    await this.until(signal, hasLeft);
    if (this.interruption.signal.aborted || !signal.aborted) throw this.left();
    return undefined;
  }

  /** On a keyboard, drops what has been typed and not yet taken. */
  dropTyping(): void {
    if (!this.isInteractive || this.hasInputEnded) return;
    this.typedAhead.length = 0;
    if (this.lines.line === '') return;
    this.lines.write(null, { ctrl: true, name: 'e' });
    this.lines.write(null, { ctrl: true, name: 'u' });
  }

  close(): void {
    this.lines.close();
  }

  private prompt(question: string): void {
    this.lines.setPrompt(promptOf(question));
    if (this.isInteractive && !this.hasInputEnded) this.lines.prompt(true);
    else this.shell.stdout.write(this.lines.getPrompt());
  }

  private refresh(question: string): void {
    if (promptOf(question) !== this.lines.getPrompt()) this.prompt(question);
  }

  private async until(signal: AbortSignal, isDone: () => boolean): Promise<void> {
    const wake = (): void => this.wake?.();
    signal.addEventListener('abort', wake);
    while (!signal.aborted && !isDone()) await new Promise<void>((resolve) => (this.wake = resolve));
    signal.removeEventListener('abort', wake);
  }

  private interrupt(): void {
    this.interruption.abort(new Left('Stopped.', EXIT.interrupted));
    this.close();
    this.wake?.();
  }

  private left(): Left {
    this.say('');
    return this.interruption.signal.aborted
      ? (this.interruption.signal.reason as Left)
      : new Left('The input ended before the game did.');
  }
}

function promptOf(question: string): string {
  return question && printable(`${question} `);
}
