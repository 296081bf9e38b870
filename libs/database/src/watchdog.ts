import type { Socket } from 'node:net';
import pg from 'pg';

// Time is counted in ticks, so that a pause of this process is not taken for the server's silence.
const TICK_MS = 250;
const TICKS_BEFORE_PROBE = 4;
/** Once the server counts as silent, a probe gets as long as a connection does, so that a slow link can recover. */
const TICKS_FOR_PROBE = { first: 8, later: 20 };

/**
 * Notices a server that neither answers nor refuses. Silence may also be slow queries on every connection, so it asks
 * on a connection of its own, and only silence there too counts.
 */
export class Watchdog {
  isSilent = false;
  private timer?: NodeJS.Timeout;
  private bytesRead = 0;
  private ticks = 0;
  private probe?: pg.Client;

  constructor(
    private readonly url: string,
    private readonly sockets: ReadonlySet<Socket>,
    private readonly onSilence: () => void,
  ) {}

  start(pools: readonly pg.Pool[]): void {
    const isAwaited = (): boolean => pools.some(({ totalCount, idleCount }) => totalCount > idleCount);
    this.timer = setInterval(() => this.tick(isAwaited()), TICK_MS).unref();
  }

  stop(): void {
    clearInterval(this.timer);
    this.dropProbe();
  }

  private tick(isAwaited: boolean): void {
    const bytesRead = [...this.sockets].reduce((sum, socket) => sum + socket.bytesRead, 0);
    const isQuiet = this.isSilent || (isAwaited && bytesRead <= this.bytesRead);
    this.bytesRead = bytesRead;
    this.ticks = isQuiet ? this.ticks + 1 : 0;

    if (this.ticks === TICKS_BEFORE_PROBE + TICKS_FOR_PROBE[this.isSilent ? 'later' : 'first']) {
      this.isSilent = true;
      this.onSilence();
      this.ticks = TICKS_BEFORE_PROBE;
    }
    if (this.ticks === TICKS_BEFORE_PROBE) void this.ask();
  }

  /** Any answer will do, even a refusal: requests then get theirs just as quickly. */
  private async ask(): Promise<void> {
    this.dropProbe();
    const probe = new pg.Client(this.url).on('error', () => undefined);
    this.probe = probe;
    await probe
      .connect()
      .then(() => probe.query('SELECT'))
      .catch(() => undefined);
    if (this.probe !== probe) return;

    [this.isSilent, this.ticks, this.probe] = [false, 0, undefined];
    await probe.end().catch(() => undefined);
  }

  private dropProbe(): void {
    this.probe?.connection.stream.destroy();
    this.probe = undefined;
  }
}
