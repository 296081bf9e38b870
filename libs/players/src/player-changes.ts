import { Injectable } from '@nestjs/common';
import { Feed, idOf, isInCategory } from '#event-store';
import { PLAYER } from './player.aggregate.js';

/** Tells of each player whom any node has changed. A newcomer is no change: nothing can have been known of them. */
@Injectable()
export class PlayerChanges {
  private readonly listeners: ((playerId: string) => void)[] = [];

  constructor(feed: Feed) {
    feed.onEvents((events) => {
      for (const { stream, version } of events) {
        if (version > 1 && isInCategory(stream, PLAYER.category)) this.announce(idOf(PLAYER, stream));
      }
    });
  }

  subscribe(listener: (playerId: string) => void): void {
    this.listeners.push(listener);
  }

  announce(playerId: string): void {
    for (const listener of this.listeners) listener(playerId);
  }
}
