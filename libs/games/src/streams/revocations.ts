import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { EventsCommitted } from '#event-store';
import type { EventStream, TokenHolder } from '#http';
import { PlayerDirectory, playersChangedBy } from '#players';
import { Audience } from './audience.js';

/** Ends the streams of a player who is suspended or erased, and those opened with a token that has been replaced. */
@EventsHandler(EventsCommitted)
export class Revocations implements IEventHandler<EventsCommitted> {
  private readonly checks = new Audience<() => void>();

  constructor(private readonly players: PlayerDirectory) {}

  guard(stream: EventStream, holder: TokenHolder): void {
    const check = (): void => void this.check(stream, holder);
    this.checks.add(holder.playerId, check);
    stream.onClose(() => this.checks.delete(holder.playerId, check));
    // The change may have come since the request was let in.
    check();
  }

  /** Later, since the directory must first have heard of these events itself. */
  handle({ events }: EventsCommitted): void {
    for (const playerId of playersChangedBy(events)) this.checks.of(playerId)?.forEach(queueMicrotask);
  }

  private async check(stream: EventStream, holder: TokenHolder): Promise<void> {
    if (!(await this.players.isInGoodStanding(holder).catch(() => false))) stream.end();
  }
}
