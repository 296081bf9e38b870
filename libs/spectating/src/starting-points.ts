import { Injectable } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { LogReader, Projections } from '#event-store';
import { type Game, GAME, type GameEvent, GameRepository, GetUnfinishedGamesPage } from '#games';
import { startWithin, type StreamPlace } from '#http';
import type { StreamEvent } from './game-state-cache.js';
import { LOBBY, LOBBY_TYPES } from './topics.js';

/** Each event of a page may need its game's history, and a move may have to wait for that query. */
const PAGE = 20;

/** How much of the log one query looks through. */
const STRETCH = { least: 500, most: 20_000 };

export type GameKey = Pick<Game, 'createdAt' | 'id'>;

/** A page of the games that a stream opens with. The stream goes on from the first page's cursor. */
export type Opening = (after?: GameKey) => Promise<{ games: Game[]; cursor: number; isLast: boolean }>;

/** A page of the events that may belong to the topic, and where the next begins, if there is one. */
export type Past = (after: number) => Promise<{ events: StreamEvent[]; next?: number }>;

/** Where one stream begins. */
export interface StartingPoint {
  readonly topic: string;
  /** A cursor, if the stream opens with no snapshot. */
  readonly from: number | Opening;
  /** Otherwise, versions of one game. */
  readonly countsPositions: boolean;
  /** It reaches at least to the end of the log as that is at its first call. */
  readonly past: Past;
}

@Injectable()
export class StartingPoints {
  constructor(
    private readonly games: GameRepository,
    private readonly log: LogReader,
    private readonly queries: QueryBus,
    private readonly projections: Projections,
  ) {}

  async ofGame(place: StreamPlace, gameId: string, after?: number): Promise<StartingPoint> {
    const { id, version } = await place.inTurn(() => this.games.require(gameId));
    const opening: Opening = async () => {
      const game = await this.games.require(id);
      return { games: [game], cursor: game.version, isLast: true };
    };
    const from = after === undefined ? opening : startWithin(after, version);
    return { topic: id, from, countsPositions: false, past: this.history(id) };
  }

  async ofLobby(place: StreamPlace, after?: number): Promise<StartingPoint> {
    return { topic: LOBBY, from: await this.inLog(place, after), countsPositions: true, past: this.scan() };
  }

  async ofPlayer(place: StreamPlace, playerId: string, after?: number): Promise<StartingPoint> {
    const opening: Opening = async (last) => {
      const { position, ...page } = await this.queries.execute(new GetUnfinishedGamesPage(playerId, last));
      return { cursor: position, ...page };
    };
    // Not in a turn, since it may be a long wait.
    if (after === undefined) await this.projections.untilFresh('games');
    const from = after === undefined ? opening : await this.inLog(place, after);
    return { topic: playerId, from, countsPositions: true, past: this.scan(playerId) };
  }

  private async inLog(place: StreamPlace, after?: number): Promise<number> {
    return startWithin(after, (await place.inTurn(() => this.log.head())).position);
  }

  private history(gameId: string): Past {
    return async (after) => {
      const events = await this.games.history(gameId, after, PAGE);
      return { events, next: events[PAGE - 1]?.version };
    };
  }

  /** For a player, or else for the lobby. */
  private scan(playerId?: string): Past {
    let head: number | undefined;
    let stretch = STRETCH.least;
    return async (after) => {
      head ??= (await this.log.head()).position;
      if (after >= head) return { events: [] };

      const upTo = Math.min(head, after + stretch);
      // Asked of the log, which is never behind. A game's first two events name all of its players.
      const wanted = playerId
        ? { streams: await this.log.streamsNaming(playerId, 2, after, upTo) }
        : { types: LOBBY_TYPES };
      const filter = { categories: [GAME.category], limit: PAGE, ...wanted };
      const events = await this.log.readRange<GameEvent>(after, upTo, filter);
      const next = events[PAGE - 1]?.position ?? upTo;
      // About as much as fills a page, since a player's games are looked for in all of it.
      stretch = Math.min(STRETCH.most, Math.max(STRETCH.least, 2 * (next - after)));
      return { events, next: next < head ? next : undefined };
    };
  }
}
