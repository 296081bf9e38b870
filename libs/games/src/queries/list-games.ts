import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import type { Game, GameListRequest, Page } from '#contract';
import { type Projected, Projections } from '#event-store';
import { cursorAt, readCursor, toPage } from '#http';
import { PlayerDirectory } from '#players';
import { gameView, playersOf } from '../game-view.js';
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
  ) {}

  async execute({ filter }: ListGames): Promise<Projected<Page<Game>>> {
    const eventsBehind = await this.projections.untilFresh('games');
    const page = toPage(await this.find(filter), filter.limit, (row) =>
      cursorAt(row.createdAt.getTime(), row.id),
    );
    const games = page.items.map(({ state }) => fromSnapshot(state));
    const names = await this.players.namesOf(games.flatMap(playersOf));

    return { value: { items: games.map((game) => gameView(game, names)), next: page.next }, eventsBehind };
  }

  private async find({ status, player, from, to, cursor, limit }: ListGames['filter']): Promise<GameRow[]> {
    const query = this.rows.createQueryBuilder('game');
    if (status) query.andWhere('game.status = :status', { status });
    if (from) query.andWhere('game.createdAt >= :from', { from });
    if (to) query.andWhere('game.createdAt < :to', { to });
    if (player) {
      const { id: playerId } = await this.players.require(player);
      query.andWhere('(game.firstPlayer = :playerId OR game.secondPlayer = :playerId)', { playerId });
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
