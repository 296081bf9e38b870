import type { FourfoldClient, Game } from '#client';
import { runningClock } from '#contract';

/** Over about five seconds. After that the player is better off being told how to go on. */
const RETRIES = 6;

/** The latest that is known of a game, from its stream and from replies. */
export class Follower {
  private readonly closing = new AbortController();
  private change = new AbortController();
  private failure?: Error;
  private knownSince = performance.now();

  constructor(
    private latest: Game,
    client: FourfoldClient,
  ) {
    this.follow(client.withOptions({ signal: this.closing.signal, retries: RETRIES })).catch(
      (error: unknown) => {
        this.failure = error as Error;
        this.change.abort();
      },
    );
  }

  /** The signal aborts when there is something newer. Throws if the stream is lost before the game's end. */
  look(): { game: Game; changed: AbortSignal } {
    if (this.failure && this.latest.finishedAt === null) throw this.failure;
    this.change = new AbortController();
    return { game: this.latest, changed: this.change.signal };
  }

  /** Counted by this machine's own clock, which need not agree with the server's. */
  timeLeftToMove(): number | undefined {
    const [{ clock }, turn] = [this.latest, runningClock(this.latest)];
    return clock && turn
      ? Math.max(0, clock.remainingMs[turn] - (performance.now() - this.knownSince))
      : undefined;
  }

  note(game: Game): void {
    if (game.version <= this.latest.version) return;
    [this.latest, this.knownSince] = [game, performance.now()];
    // Not at once: the result comes right behind a deciding disc.
    const { change } = this;
    setImmediate(() => change.abort());
  }

  close(): void {
    this.closing.abort();
  }

  /** No event tells of an outage, for which the clock was not charged. */
  private setClock(game: Game): void {
    if (game.version === this.latest.version) [this.latest, this.knownSince] = [game, performance.now()];
  }

  private async follow(client: FourfoldClient): Promise<void> {
    const { id, version: after } = this.latest;
    const onConnection = (isConnected: boolean): void => {
      if (isConnected && this.latest.clock)
        client.game(id).then(
          (game) => this.setClock(game),
          () => undefined,
        );
    };
    for await (const { game } of client.watchGame(id, { after, onConnection })) this.note(game);
  }
}
