import type { Head } from '../../postgres/chain.js';

/** Tells its listener when the log has stayed at one position for a while. */
export class Lull {
  private position = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly readHead: () => Promise<Head>,
    private readonly milliseconds: number,
    private readonly listener: () => void,
  ) {}

  /** Begins the wait anew. */
  watchFrom(position: number): void {
    this.position = position;
    this.timer = this.timer?.refresh() ?? setTimeout(() => void this.check(), this.milliseconds).unref();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  /** This node may not have heard of another's events yet, so the log is asked. With no answer, there is no lull. */
  private async check(): Promise<void> {
    const { position } = this;
    const head = await this.readHead().catch(() => undefined);
    if (head?.position === position) this.listener();
  }
}
