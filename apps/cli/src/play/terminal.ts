import { createInterface, type Interface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Game } from '#client';
import { EXIT, Failure } from '../failure.js';
import { print, printable, type Shell } from '../shell.js';
import { paintBoard, wantsColor } from '../paint.js';
import { TOKEN } from '../token-store.js';

/** The player has gone before the end of the game. */
export class Left extends Failure {}

/** Questions and answers, from a keyboard or a pipe. Once the player has left, it throws `Left`. */
export class Terminal {
  private readonly lines: Interface;
  private readonly isInteractive: boolean;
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
    this.say(game.message);
  }

  async ask(question: string): Promise<string> {
    this.lines.setPrompt(printable(`${question} `));
    if (this.isInteractive && !this.hasInputEnded) this.lines.prompt(true);
    else this.shell.stdout.write(this.lines.getPrompt());

    const answer = (await this.nextLine()).trim();
    this.lines.setPrompt('');
    // Nothing echoes piped input, and without it the questions would run together.
    if (this.shell.stdin.isTTY !== true) this.say(TOKEN.test(answer) ? '(a token)' : answer);
    if (answer.toLowerCase() === 'quit') throw new Left('Stopped.', EXIT.done);
    return answer;
  }

  /** What is typed on a keyboard meanwhile is dropped, or it would be played on a board that its player has not seen. */
  async pause(milliseconds: number): Promise<void> {
    await sleep(milliseconds, undefined, { signal: this.interruption.signal }).catch(() => undefined);
    if (this.interruption.signal.aborted || (this.isInteractive && this.hasInputEnded)) throw this.left();
    if (!this.isInteractive) return;

    this.typedAhead.length = 0;
    if (this.lines.line !== '') this.lines.write(null, { ctrl: true, name: 'u' });
  }

  requireMoreInput(): void {
    if (this.hasInputEnded && this.typedAhead.length === 0) throw this.left();
  }

  close(): void {
    this.lines.close();
  }

  private async nextLine(): Promise<string> {
    while (this.typedAhead.length === 0 && !this.hasInputEnded)
      await new Promise<void>((resolve) => (this.wake = resolve));

    const line = this.typedAhead.shift();
    if (line === undefined || this.interruption.signal.aborted) throw this.left();
    return line;
  }

  private interrupt(): void {
    this.interruption.abort(new Left('Stopped.', EXIT.interrupted));
    this.close();
  }

  private left(): Left {
    this.say('');
    return this.interruption.signal.aborted
      ? (this.interruption.signal.reason as Left)
      : new Left('The input ended before the game did.');
  }
}
