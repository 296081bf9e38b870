import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { InjectRepository } from '@nestjs/typeorm';
import { type FindOptionsWhere, Repository } from 'typeorm';
import type { Game, GameListRequest, Page } from '#contract';
import { type Projected, Projections } from '#event-store';
import { cursorAt, readCursor, toPage } from '#http';
import { PlayerDirectory } from '#players';
import { gameView, playersOf } from '../game-view.js';
import { GameClock } from '../game-clock.js';
import { GameRow } from '../projection/game.entity.js';
import { fromSnapshot } from '../projection/snapshot.js';

export class ListGames extends Query<Projected<Page<Game>>> {
  constructor(readonly filter: GameListRequest & { limit: number }) {
    super();
  }
}

@QueryHandler(ListGames)
export class ListGamesHandler implements IQueryHandler<ListGames> {
  constructor(
    @InjectRepository(GameRow) private readonly rows: Repository<GameRow>,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
    private readonly clock: GameClock,
  ) {}

  async execute({ filter }: ListGames): Promise<Projected<Page<Game>>> {
    const eventsBehind = await this.projections.untilFresh('games');
    const page = toPage(await this.find(filter), filter.limit, (row) =>
      cursorAt(row.createdAt.getTime(), row.id),
    );
    const games = page.items.map(({ state }) => fromSnapshot(state));
    const names = await this.players.namesOf(games.flatMap(playersOf));

    const now = this.clock.now();
    return {
      value: { items: games.map((game) => gameView(game, names, now)), next: page.next },
      eventsBehind,
    };
  }

  /** A player's games are read seat by seat: each has an index in the right order, and an OR could use neither. */
  private async find(filter: ListGames['filter']): Promise<GameRow[]> {
    if (!filter.player) return this.newest(filter, {});

    const { id } = await this.players.require(filter.player);
    const rows = [
      ...(await this.newest(filter, { firstPlayer: id })),
      ...(await this.newest(filter, { secondPlayer: id })),
    ];
    return rows.sort((a, b) => b.createdAt.getTime() - a.createdAt.getTime() || (a.id < b.id ? 1 : -1));
  }

  private newest(
    { status, from, to, cursor, limit }: ListGames['filter'],
    seat: FindOptionsWhere<GameRow>,
  ): Promise<GameRow[]> {
    const query = this.rows.createQueryBuilder('game').where(seat);
    if (status) query.andWhere('game.status = :status', { status });
    if (from) query.andWhere('game.createdAt >= :from', { from });
    if (to) query.andWhere('game.createdAt < :to', { to });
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
