import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { type FindOptionsWhere, In, Repository } from 'typeorm';
import type { GameStatus, Page } from '#contract';
import { cursorAt, readCursor, toPage } from '#http';
import { PlayerDirectory } from '#players';
import { GameRow } from './game.entity.js';

export interface GameFilter {
  /** The player who asks. Unlisted games are found only for those who have a seat or an invitation. */
  readonly viewerId?: string;
  readonly playerId?: string;
  readonly opponentId?: string;
  /** Accounts, of which one must have a seat. */
  readonly among?: readonly string[];
  readonly status?: GameStatus;
  readonly voided?: boolean;
  readonly tournament?: string;
  readonly from?: string;
  readonly to?: string;
  readonly finishedFrom?: string;
  readonly finishedTo?: string;
  readonly cursor?: string;
  readonly limit: number;
}

// The status comes first, so that the state of a game in play or finished is not parsed.
const IS_VISIBLE = `(game.status IN ('playing', 'finished')
  OR game.firstPlayer = ANY (:viewers) OR game.secondPlayer = ANY (:viewers)
  OR game.state ->> 'unlisted' IS DISTINCT FROM 'true')`;

/** Finds games in the read model, newest first. A player's are those of all the accounts that merges have joined. */
@Injectable()
export class GameSearch {
  constructor(
    @InjectRepository(GameRow) private readonly rows: Repository<GameRow>,
    private readonly players: PlayerDirectory,
  ) {}

  async page(filter: GameFilter): Promise<Page<GameRow>> {
    return toPage(await this.find(filter), filter.limit, (row) => cursorAt(row.createdAt.getTime(), row.id));
  }

  /** A player's games are read seat by seat: each has an index in the right order, and an OR could use neither. */
  private async find(filter: GameFilter): Promise<GameRow[]> {
    const { playerId, opponentId, viewerId } = filter;
    const viewer = viewerId ? [viewerId] : [];
    if (!playerId) return this.newest(filter, {}, viewer);

    const opponents = opponentId && In(await this.players.accountsOf(opponentId));
    const rows = new Map<string, GameRow>();
    const accounts = await this.players.accountsOf(playerId);
    const viewers = viewerId && accounts.includes(viewerId) ? accounts : viewer;
    for (const account of accounts) {
      for (const seats of [
        { firstPlayer: account, ...(opponents && { secondPlayer: opponents }) },
        { secondPlayer: account, ...(opponents && { firstPlayer: opponents }) },
      ])
        for (const row of await this.newest(filter, seats, viewers)) rows.set(row.id, row);
    }
    return [...rows.values()].sort(
      (a, b) => b.createdAt.getTime() - a.createdAt.getTime() || (a.id < b.id ? 1 : -1),
    );
  }

  private newest(
    { among, status, voided, tournament, from, to, finishedFrom, finishedTo, cursor, limit }: GameFilter,
    seats: FindOptionsWhere<GameRow>,
    viewers: readonly string[],
  ): Promise<GameRow[]> {
    const query = this.rows.createQueryBuilder('game').where(seats).andWhere(IS_VISIBLE, { viewers });
    if (among)
      query.andWhere('(game.firstPlayer = ANY (:among) OR game.secondPlayer = ANY (:among))', { among });
    if (status) query.andWhere('game.status = :status', { status });
    if (voided !== undefined) query.andWhere('game.voided = :voided', { voided });
    if (tournament) query.andWhere('game.tournamentId = :tournament', { tournament });
    if (from) query.andWhere('game.createdAt >= :from', { from });
    if (to) query.andWhere('game.createdAt < :to', { to });
    if (finishedFrom) query.andWhere('game.finishedAt >= :finishedFrom', { finishedFrom });
    if (finishedTo) {
      // The second follows from the first, and spares a walk through every later game.
      query.andWhere('game.finishedAt < :finishedTo', { finishedTo });
      query.andWhere('game.createdAt < :createdTo', { createdTo: finishedTo });
    }
    if (cursor) {
      const { number, id } = readCursor(cursor);
      query.andWhere('(game.createdAt, game.id) < (:createdAt, :id)', { createdAt: new Date(number), id });
    }
    return query
      .orderBy({ 'game.createdAt': 'DESC', 'game.id': 'DESC' })
      .limit(limit + 1)
      .getMany();
  }
}
