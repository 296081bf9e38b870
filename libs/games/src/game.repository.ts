import { Injectable } from '@nestjs/common';
import { Command } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { type Change, EventStore, type Fold, Repository, type Request } from '#event-store';
import { type Caller, SYSTEM } from '#principal';
import type { GameEvent } from './domain/events.js';
import { type Game, isUnfinished } from './domain/game.js';
import type { Now } from './domain/time.js';
import { found, GAME, readGameId } from './game.aggregate.js';
import { GameClock } from './game-clock.js';

export type GameChange = Change<Game, GameEvent>;

export interface GameCaller extends Caller {
  readonly gameId: string;
  readonly expectedVersion?: number;
}

/** The base of a command that says no more than on which game, and by whom. */
export abstract class OnGame extends Command<GameChange> {
  constructor(readonly caller: GameCaller) {
    super();
  }
}

@Injectable()
export class GameRepository extends Repository<Game, GameEvent> {
  constructor(
    store: EventStore,
    private readonly clock: GameClock,
  ) {
    super(GAME, store);
  }

  /** Executes a command on a game that must exist, at the time that its clock goes by. */
  async act(
    caller: GameCaller,
    request: Request,
    decide: (game: Game, now: Now) => GameEvent[],
  ): Promise<GameChange> {
    const { gameId, expectedVersion } = caller;
    await this.clock.ready();
    return this.execute(readGameId(gameId), caller, { expectedVersion, ...request }, (game, at) =>
      decide(found(game), this.clock.now(at)),
    );
  }

  protected override timeAfter(fold: Fold<Game>): number {
    const [at, game] = [super.timeAfter(fold), fold.state];
    const served = game && isUnfinished(game) && this.clock.servedSinceFirstSeen(game.id, game.countedFrom);
    return served ? Math.max(at, Date.parse(game.countedFrom) + served) : at;
  }

  async require(gameId: string): Promise<Game> {
    return found((await this.load(readGameId(gameId))).state);
  }
}

export function bySystem(gameId: string): GameCaller {
  return { gameId, by: SYSTEM, requestId: uuidv7() };
}
