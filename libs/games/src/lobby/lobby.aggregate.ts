import { Injectable } from '@nestjs/common';
import { type Aggregate, EventStore, Repository } from '#event-store';
import { actorOf } from '#principal';
import type { GameCreated } from '../domain/events.js';
import { lobbyIdOf, opened, type QuickMatchOpened } from '../domain/lobby.js';

type Lobby = QuickMatchOpened['data'];

const LOBBY: Aggregate<Lobby, QuickMatchOpened> = {
  category: 'lobby',
  schemas: { QuickMatchOpened: {} },
  isLastEventEnough: true,
  evolve: (_, { data }) => data,

  /** Its event comes right after that of the game to which it points. */
  decideAgain(_lobby, _event, { id, by, previous }) {
    const isWithGame = previous?.type === 'GameCreated' && previous.actor === actorOf(by);
    const game = isWithGame ? (previous.data as GameCreated['data']) : undefined;
    if (game?.invited !== null || game.unlisted || lobbyIdOf(game) !== id) {
      throw new Error('No open game on this lobby’s terms was created with it.');
    }
    return opened(game.gameId);
  },
};

@Injectable()
export class LobbyRepository extends Repository<Lobby, QuickMatchOpened> {
  constructor(store: EventStore) {
    super(LOBBY, store);
  }
}
