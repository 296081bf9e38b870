import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { type DueQuery, type DueWork, Poller, type InlineRow } from '#event-store';
import { downtimeSql } from '#uptime';
import { expire } from '../domain/time-out.js';
import { GameClock } from '../game-clock.js';
import { bySystem, GameRepository } from '../game.repository.js';

const SAVE = `
  INSERT INTO seeks (game_id, player_id, asked_at, wait_seconds) VALUES ($1, $2, $3, $4)
      ON CONFLICT (game_id) DO UPDATE SET asked_at = excluded.asked_at, wait_seconds = excluded.wait_seconds
  RETURNING game_id`;

const REMOVE = 'DELETE FROM seeks WHERE game_id = $1';

// Nobody can ask again during an outage.
const HAS_LAPSED = `asked_at + make_interval(secs => wait_seconds) + ${downtimeSql('asked_at')} <= $1`;

const DUE = `SELECT game_id AS id FROM seeks WHERE ${HAS_LAPSED} AND game_id <> ALL ($2) LIMIT $3`;

const IS_DUE = `SELECT FROM seeks WHERE ${HAS_LAPSED} AND game_id = $2`;

const OF_PLAYERS =
  'SELECT game_id AS id FROM seeks WHERE game_id <> $1 AND player_id = ANY ($2) AND asked_at <= $3';

/**
 * A seek is a quick match's waiting game that lasts only while its owner keeps asking. That they still do is no history,
 * so it is a row beside the log. Only the lapse is an event.
 */
@Injectable()
export class Seeks implements DueWork {
  readonly name = 'seeks';
  readonly projection = 'games';
  readonly everyMs = 1000;
  readonly limit = 100;

  constructor(
    private readonly database: Database,
    private readonly games: GameRepository,
    private readonly clock: GameClock,
    poller: Poller,
  ) {
    poller.register(this);
  }

  /** To be stored with the game. */
  row(gameId: string, playerId: string, waitSeconds: number): InlineRow {
    return {
      table: 'seeks',
      sql: SAVE,
      parameters: [gameId, playerId, new Date(this.clock.now().at), waitSeconds],
    };
  }

  /** Without `waitSeconds`, the game goes on waiting like any other. */
  async renew(gameId: string, playerId: string, waitSeconds: number | undefined): Promise<void> {
    const { sql, parameters } = waitSeconds
      ? this.row(gameId, playerId, waitSeconds)
      : { sql: REMOVE, parameters: [gameId] };
    await this.database.query(sql, [...parameters]);
  }

  /** Ends these players' seeks, but for the game in which they are paired, and any asked for after that. */
  async lapseOthers(
    gameId: string,
    playerIds: readonly (string | null)[],
    pairedAt = 'infinity',
  ): Promise<void> {
    const others = await this.database.query<{ id: string }[]>(OF_PLAYERS, [gameId, playerIds, pairedAt]);
    for (const { id } of others) await this.lapse(id);
  }

  async find({ withinMs, except, limit }: DueQuery): Promise<string[]> {
    const by = new Date(this.clock.now().at + withinMs);
    return (await this.database.query<{ id: string }[]>(DUE, [by, except, limit])).map(({ id }) => id);
  }

  /** Ends the seek, if it has lapsed. */
  async send(gameId: string): Promise<void> {
    await this.clock.ready();
    const due = await this.database.query<unknown[]>(IS_DUE, [new Date(this.clock.now().at), gameId]);
    if (due.length > 0) await this.lapse(gameId);
  }

  private async lapse(gameId: string): Promise<void> {
    await this.games.act(bySystem(gameId), { command: 'LapseSeek' }, expire);
    await this.database.query(REMOVE, [gameId]);
  }
}
