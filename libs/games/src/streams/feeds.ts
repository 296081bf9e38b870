import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { LogReader, Projections } from '#event-store';
import { InvalidRequest } from '#http';
import type { GameEvent } from '../domain/events.js';
import type { Game } from '../domain/game.js';
import { GAME } from '../game.aggregate.js';
import { GameRepository } from '../game.repository.js';
import { fromSnapshot, type Snapshot } from '../projection/snapshot.js';
import type { Told } from './narrator.js';
import { LOBBY, LOBBY_TYPES } from './topics.js';

/** Each event of a page is held with its own copy of the game. */
const PAGE = 200;

/** How much of the log one query looks through. */
const STRETCH = 20_000;

// One statement, so that the games are as of the position.
const UNFINISHED = `
  SELECT position,
         (SELECT coalesce(json_agg(state ORDER BY created_at, id), '[]') FROM games
           WHERE status IN ('waiting', 'playing') AND $1 IN (first_player, second_player)) AS games
    FROM checkpoints WHERE projection = 'games' AND state = 'live'`;

// Asked of the log, which is never behind. A game's first two events name all of its players.
const STREAMS_OF_PLAYER = `
  SELECT stream
    FROM (SELECT DISTINCT stream FROM events WHERE position > $1 AND position <= $2) AS changed,
         LATERAL (SELECT FROM events AS seat
                   WHERE seat.stream = changed.stream AND version <= 2
                     AND $3 IN (data ->> 'playerId', data ->> 'invited') LIMIT 1) AS seated`;

/** Where one stream begins. */
export interface Feed {
  readonly topic: string;
  /** As they stood at the cursor. None for a reader who resumes. */
  readonly opening: readonly Game[];
  readonly cursor: number;
  /** Otherwise, versions of one game. */
  readonly countsPositions: boolean;
  /** The events that may belong to the topic, from the cursor to the end of the log as it is when this is called. */
  past(): AsyncIterable<Told[]>;
}

@Injectable()
export class Feeds {
  constructor(
    private readonly games: GameRepository,
    private readonly log: LogReader,
    private readonly projections: Projections,
    private readonly database: Database,
  ) {}

  async ofGame(gameId: string, after?: number): Promise<Feed> {
    const game = await this.games.require(gameId);
    const cursor = within(after, game.version);
    const opening = after === undefined ? [game] : [];
    return {
      topic: game.id,
      opening,
      cursor,
      countsPositions: false,
      past: () => this.history(game.id, cursor),
    };
  }

  async ofLobby(after?: number): Promise<Feed> {
    const cursor = within(after, (await this.log.head()).position);
    return { topic: LOBBY, opening: [], cursor, countsPositions: true, past: () => this.scan(cursor) };
  }

  async ofPlayer(playerId: string, after?: number): Promise<Feed> {
    const { position: cursor, games } =
      after === undefined
        ? await this.unfinished(playerId)
        : { position: within(after, (await this.log.head()).position), games: [] };
    return {
      topic: playerId,
      opening: games.map(fromSnapshot),
      cursor,
      countsPositions: true,
      past: () => this.scan(cursor, playerId),
    };
  }

  private async unfinished(playerId: string): Promise<{ position: number; games: Snapshot[] }> {
    await this.projections.untilFresh('games');
    return (await this.database.query<[{ position: number; games: Snapshot[] }]>(UNFINISHED, [playerId]))[0];
  }

  private async *history(gameId: string, after: number): AsyncGenerator<Told[]> {
    for (let page; !page || page.length === PAGE; after += PAGE) {
      page = await this.games.history(gameId, after, PAGE);
      yield page;
    }
  }

  /** For a player, or else for the lobby. */
  private async *scan(after: number, playerId?: string): AsyncGenerator<Told[]> {
    const { position: head } = await this.log.head();
    while (after < head) {
      const upTo = Math.min(head, after + STRETCH);
      const wanted = playerId
        ? { streams: await this.streamsOf(playerId, after, upTo) }
        : { types: LOBBY_TYPES };
      while (after < upTo) {
        const page = await this.log.readRange<GameEvent>(after, upTo, {
          categories: [GAME.category],
          limit: PAGE,
          ...wanted,
        });
        yield page;
        after = page[PAGE - 1]?.position ?? upTo;
      }
    }
  }

  private async streamsOf(playerId: string, after: number, upTo: number): Promise<string[]> {
    const rows = await this.database.query<{ stream: string }[]>(STREAMS_OF_PLAYER, [after, upTo, playerId]);
    return rows.map(({ stream }) => stream);
  }
}

/** A reader who is ahead has seen another store, or one that has been restored since. */
function within(after: number | undefined, last: number): number {
  if (after !== undefined && after > last) {
    throw InvalidRequest.of(
      'after',
      `(or Last-Event-ID) is beyond the last event, ${last}. Open the stream without it`,
    );
  }
  return after ?? last;
}
