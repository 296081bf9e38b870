import { Injectable } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { KeyedQueue, type Logged, type Reactor, Reactors } from '#event-store';
import { PLAYER, PlayerDirectory } from '#players';
import type { Caller } from '#principal';
import { isUnfinished } from './domain/game.js';
import { GAME, gameIdOf } from './game.aggregate.js';
import { GameRepository } from './game.repository.js';
import { Presence } from './presence/presence.js';
import { Forfeit } from './use-cases/forfeit.js';
import { ListUnfinishedGames } from './use-cases/list-unfinished-games.js';

/** A player has left, or has taken a seat or been invited to one. */
interface Cause {
  readonly type: string;
  readonly data: { readonly playerId: string; readonly invited?: string | null };
}

/** Ends the games of suspended, merged and erased players, also one that they began at that very moment. */
@Injectable()
export class Departures implements Reactor<Cause> {
  readonly name = 'departures';
  readonly reads = {
    categories: [PLAYER.category, GAME.category],
    types: ['PlayerSuspended', 'PlayerMerged', 'PlayerErased', 'GameCreated', 'PlayerJoined'],
  };
  readonly isAwaited = true;
  /** A suspension that is handed over early can meet an older event of the same game. */
  private readonly byGame = new KeyedQueue();

  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly games: GameRepository,
    private readonly players: PlayerDirectory,
    private readonly presence: Presence,
    reactors: Reactors,
  ) {
    reactors.register(this);
  }

  async react({ type, stream, data }: Logged<Cause>, callerFor: (gameId: string) => Caller): Promise<void> {
    const [playerId] = await this.players.departedAmong([data.playerId, data.invited ?? null]);
    if (!playerId) return;
    if (type === 'PlayerErased') await this.presence.erase(playerId);

    const forfeit = (gameId: string): Promise<void> =>
      this.byGame.run(gameId, async () => {
        // A keyed command that changes nothing would leave a receipt.
        if (!isUnfinished(await this.games.require(gameId))) return;
        await this.commands.execute(new Forfeit({ gameId, ...callerFor(gameId) }, playerId));
      });
    if (type === 'GameCreated' || type === 'PlayerJoined') return forfeit(gameIdOf(stream));

    const { value, eventsBehind } = await this.queries.execute(new ListUnfinishedGames(playerId));
    for await (const games of value.pages) await Promise.all(games.map(({ id }) => forfeit(id)));
    if (eventsBehind > 0)
      throw new Error('The games projection is behind, and may lack some of their games.');
  }
}
