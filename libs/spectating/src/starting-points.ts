import { Injectable } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { type Logged, LogReader, readPages } from '#event-store';
import { type Game, GAME, type GameEvent, GameRepository, ListUnfinishedGames } from '#games';
import { startWithin } from '#http';
import type { StreamEvent } from './game-state-cache.js';
import { LOBBY, LOBBY_TYPES } from './topics.js';

/** Each event of a page is held with its own copy of the game. */
const PAGE = 50;

/** How much of the log one query looks through. */
const STRETCH = 20_000;

/** Where one stream begins. */
export interface StartingPoint {
  readonly topic: string;
  /** In pages, of which the first is as of the cursor. None for a reader who resumes. */
  readonly opening: AsyncIterable<Game[]> | Iterable<Game[]>;
  readonly cursor: number;
  /** Otherwise, versions of one game. */
  readonly countsPositions: boolean;
  /** The events that may belong to the topic, from the cursor to the end of the log as it is when this is called. */
  past(): AsyncIterable<StreamEvent[]>;
}

@Injectable()
export class StartingPoints {
  constructor(
    private readonly games: GameRepository,
    private readonly log: LogReader,
    private readonly queries: QueryBus,
  ) {}

  async ofGame(gameId: string, after?: number): Promise<StartingPoint> {
    const game = await this.games.require(gameId);
    const cursor = startWithin(after, game.version);
    const opening = after === undefined ? [[game]] : [];
    return {
      topic: game.id,
      opening,
      cursor,
      countsPositions: false,
      past: () => this.history(game.id, cursor),
    };
  }

  async ofLobby(after?: number): Promise<StartingPoint> {
    const cursor = startWithin(after, (await this.log.head()).position);
    return { topic: LOBBY, opening: [], cursor, countsPositions: true, past: () => this.scan(cursor) };
  }

  async ofPlayer(playerId: string, after?: number): Promise<StartingPoint> {
    const { position: cursor, pages } =
      after === undefined
        ? (await this.queries.execute(new ListUnfinishedGames(playerId))).value
        : { position: startWithin(after, (await this.log.head()).position), pages: [] };
    return {
      topic: playerId,
      opening: pages,
      cursor,
      countsPositions: true,
      past: () => this.scan(cursor, playerId),
    };
  }

  private history(gameId: string, after: number): AsyncGenerator<StreamEvent[]> {
    return readPages(PAGE, (last) => this.games.history(gameId, last?.version ?? after, PAGE));
  }

  /** For a player, or else for the lobby. */
  private async *scan(cursor: number, playerId?: string): AsyncGenerator<StreamEvent[]> {
    const { position: head } = await this.log.head();
    for (let after = cursor; after < head; after += STRETCH) {
      const upTo = Math.min(head, after + STRETCH);
      // Asked of the log, which is never behind. A game's first two events name all of its players.
      const wanted = playerId
        ? { streams: await this.log.streamsNaming(playerId, 2, after, upTo) }
        : { types: LOBBY_TYPES };
      const filter = { categories: [GAME.category], limit: PAGE, ...wanted };
      yield* readPages<Logged<GameEvent>>(PAGE, (last) =>
        this.log.readRange(last?.position ?? after, upTo, filter),
      );
    }
  }
}
