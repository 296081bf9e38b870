import { setTimeout as sleep } from 'node:timers/promises';
import { giveWay } from '#event-store';
import { Batch, type Message, type Spectator } from './spectator.js';

/** How many readers are written to in one piece. */
const SLICE = 16;

/** A round that took longer than a slice is followed by a rest of this many times its length, within a limit. */
const REST = { times: 2, mostMs: 1000 };

/**
 * Those who follow one topic. A crowd is written to in rounds, which give way to moves. What comes during a round, or the
 * rest after it, goes out in one write in the next, so a crowd takes a bounded share of the node however fast events come.
 */
export class Audience {
  private readonly spectators = new Set<Spectator>();
  private readonly byReader = new Map<string | undefined, Set<Spectator>>();
  /** The batches that some have yet to get. */
  private readonly unsent: Batch[] = [];
  private isSending = false;

  get isEmpty(): boolean {
    return this.spectators.size === 0;
  }

  get isBehind(): boolean {
    return this.unsent.length > 0;
  }

  add(spectator: Spectator): void {
    const { readerId } = spectator;
    this.spectators.add(spectator);
    this.byReader.set(readerId, (this.byReader.get(readerId) ?? new Set<Spectator>()).add(spectator));
  }

  delete(spectator: Spectator): void {
    const own = this.byReader.get(spectator.readerId);
    this.spectators.delete(spectator);
    if (own?.delete(spectator) && own.size === 0) this.byReader.delete(spectator.readerId);
  }

  /** The `players` do not wait for the crowd. */
  send(messages: readonly Message[], players: readonly (string | null)[]): void {
    this.unsent.push(new Batch(messages));
    for (const player of players.filter((id) => id !== null))
      for (const spectator of [...(this.byReader.get(player) ?? [])].slice(0, SLICE))
        for (const batch of this.unsent) spectator.deliver(batch);
    if (!this.isSending) void this.sendRounds();
  }

  private async sendRounds(): Promise<void> {
    this.isSending = true;
    while (this.isBehind) {
      const [count, crowd, startedAt] = [this.unsent.length, [...this.spectators], performance.now()];
      const batch = new Batch(this.unsent.flatMap(({ messages }) => messages));
      for (const [index, spectator] of crowd.entries()) {
        if (index > 0 && index % SLICE === 0) await giveWay();
        spectator.deliver(batch);
      }
      this.unsent.splice(0, count);
      if (crowd.length > SLICE)
        await sleep(Math.min(REST.mostMs, REST.times * (performance.now() - startedAt)), null, {
          ref: false,
        });
    }
    this.isSending = false;
  }
}
