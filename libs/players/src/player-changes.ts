import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { EventsCommitted, idOf, isInCategory, LogTail } from '#event-store';
import { PLAYER } from './player.aggregate.js';

/** Tells of each player whom any node has changed. A newcomer is no change: nothing can have been known of them. */
@EventsHandler(EventsCommitted)
export class PlayerChanges implements IEventHandler<EventsCommitted> {
  private readonly listeners: ((playerId: string) => void)[] = [];

  constructor(tail: LogTail) {
    tail.follow(PLAYER.category);
  }

  handle({ events }: EventsCommitted): void {
    for (const { stream, version } of events) {
      if (version > 1 && isInCategory(stream, PLAYER.category)) this.announce(idOf(PLAYER, stream));
    }
  }

  subscribe(listener: (playerId: string) => void): void {
    this.listeners.push(listener);
  }

  announce(playerId: string): void {
    for (const listener of this.listeners) listener(playerId);
  }
}
