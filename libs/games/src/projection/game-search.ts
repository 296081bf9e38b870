import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { type FindOptionsWhere, Repository } from 'typeorm';
import type { GameStatus, Page } from '#contract';
import { cursorAt, readCursor, toPage } from '#http';
import { GameRow } from './game.entity.js';

export interface GameFilter {
  readonly playerId?: string;
  readonly opponentId?: string;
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

/** Finds games in the read model, newest first. */
@Injectable()
export class GameSearch {
  constructor(@InjectRepository(GameRow) private readonly rows: Repository<GameRow>) {}

  async page(filter: GameFilter): Promise<Page<GameRow>> {
    return toPage(await this.find(filter), filter.limit, (row) => cursorAt(row.createdAt.getTime(), row.id));
  }

  /** A player's games are read seat by seat: each has an index in the right order, and an OR could use neither. */
  private async find(filter: GameFilter): Promise<GameRow[]> {
    const { playerId, opponentId } = filter;
    if (!playerId) return this.newest(filter, {});

    const rows = [
      ...(await this.newest(filter, {
        firstPlayer: playerId,
        ...(opponentId && { secondPlayer: opponentId }),
      })),
      ...(await this.newest(filter, {
        secondPlayer: playerId,
        ...(opponentId && { firstPlayer: opponentId }),
      })),
    ];
    return rows.sort((a, b) => b.createdAt.getTime() - a.createdAt.getTime() || (a.id < b.id ? 1 : -1));
  }

  private newest(
    { status, voided, tournament, from, to, finishedFrom, finishedTo, cursor, limit }: GameFilter,
    seats: FindOptionsWhere<GameRow>,
  ): Promise<GameRow[]> {
    const query = this.rows.createQueryBuilder('game').where(seats);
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
