import { isDeepStrictEqual } from 'node:util';
import type { StoredEvent } from '#event-store';
import { type GameCreated, lobbyOf } from '#games';
import { requireNext } from './require-next.js';

/** The quick-match lobbies, as the log has told of them so far. */
export class Lobbies {
  private readonly lastEvents = new Map<string, { version: number; at: string }>();

  /** Throws the sentence for a fault. A lobby's event comes right after that of the game to which it points. */
  play(event: StoredEvent, previous: StoredEvent | undefined): void {
    const { stream, version, at, type, data, actor } = event;
    requireNext(this.lastEvents.get(stream), event);

    const isWithGame =
      type === 'QuickMatchOpened' && previous?.type === 'GameCreated' && previous.actor === actor;
    const game = isWithGame ? (previous.data as GameCreated['data']) : undefined;
    if (
      game?.invited !== null ||
      lobbyOf(game) !== stream ||
      !isDeepStrictEqual(data, { gameId: game.gameId })
    ) {
      throw new Error('No open game on this lobby’s terms was created with it.');
    }
    this.lastEvents.set(stream, { version, at });
  }
}
