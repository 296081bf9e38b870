import { once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ConnectionError, type FourfoldClient, isProblem } from '#client';
import { Failure } from '../failure.js';
import { print, type Shell } from '../shell.js';

/** It does not grow, as the client's own does, since clocks run from the moment that the server is back. */
const RETRY_MS = 500;

/** The bot's way to its server, for as long as it runs. Once it has ended, every wait rejects. */
export class Link {
  private readonly client: FourfoldClient;
  private isAway = false;

  constructor(
    client: FourfoldClient,
    private readonly ending: AbortController,
    private readonly shell: Shell,
  ) {
    this.client = client.withOptions({ retries: 1, timeoutMs: 5000 });
    setMaxListeners(0, ending.signal);
  }

  /** Repeats a call until the server answers it. So a command needs an idempotency key from outside the call. */
  async send<Reply>(call: (client: FourfoldClient) => Promise<Reply>): Promise<Reply> {
    for (;;) {
      try {
        const reply = await call(this.client);
        this.heard();
        return reply;
      } catch (error) {
        if (!mayPass(error)) throw shutOutBy(error) ?? error;
        if (!this.isAway) print(this.shell.stderr, `${error.message} The bot keeps trying.`);
        this.isAway = true;
      }
      await this.pause(RETRY_MS * (0.5 + Math.random()));
    }
  }

  /** One attempt, also after the end. */
  async sendLast(call: (client: FourfoldClient) => Promise<unknown>): Promise<void> {
    await call(this.client.withOptions({ signal: undefined, retries: 0, timeoutMs: 2000 })).catch(
      () => undefined,
    );
  }

  heard(): void {
    if (this.isAway) print(this.shell.stderr, 'The server is back.');
    this.isAway = false;
  }

  /** Work that nobody waits for. If it fails, the bot ends. */
  background(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.ending.abort(error));
  }

  async pause(ms: number): Promise<void> {
    const { signal } = this.ending;
    signal.throwIfAborted();
    await (Number.isFinite(ms) ? sleep(ms, undefined, { signal }) : once(signal, 'abort'));
  }

  get hasEnded(): boolean {
    return this.ending.signal.aborted;
  }
}

function mayPass(error: unknown): error is Error {
  return (
    error instanceof ConnectionError ||
    (isProblem(error) && (error.status >= 500 || error.status === 429 || error.status === 408))
  );
}

function shutOutBy(error: unknown): Failure | undefined {
  if (isProblem(error, 'suspended'))
    return new Failure('The bot is suspended. It can play again once an admin has reinstated it.');
  if (isProblem(error, 'unauthenticated'))
    return new Failure(
      'The server no longer takes the bot’s token. If it was replaced, put the new one in FOURFOLD_TOKEN.',
    );
  return undefined;
}
