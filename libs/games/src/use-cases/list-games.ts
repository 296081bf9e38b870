import { Controller, Get, Query as QueryString, Res } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiProperty } from '@nestjs/swagger';
import { InjectRepository } from '@nestjs/typeorm';
import { IsIn, IsOptional } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { type FindOptionsWhere, Repository } from 'typeorm';
import { type Game, GAME_STATUSES, type GameStatus, type Page } from '#contract';
import { type Projected, Projections } from '#event-store';
import {
  cursorAt,
  Endpoint,
  IsCursor,
  IsPlayer,
  IsTime,
  IsZone,
  ListQuery,
  NUMBER_AND_ID_CURSOR,
  readCursor,
  Route,
  sendList,
  toPage,
} from '#http';
import { PlayerDirectory } from '#players';
import { GameClock } from '../game-clock.js';
import { gameView, playersOf } from '../game-view.js';
import { GAMES_CSV } from '../http/game-csv.js';
import { gameListText } from '../http/game-text.js';
import { GameRow } from '../projection/game.entity.js';
import { fromSnapshot } from '../projection/snapshot.js';

class GameListQuery extends ListQuery {
  @ApiProperty({ description: 'Only games in this state.' })
  @IsOptional()
  @IsIn(GAME_STATUSES)
  status?: GameStatus;

  @IsOptional()
  @IsPlayer('Only games in which this player (id or name) has a seat or an invitation.')
  player?: string;

  @IsOptional() @IsTime('Only games created at or after this time.') from?: string;
  @IsOptional() @IsTime('Only games created before this time.') to?: string;
  @IsZone() tz?: string;
  @IsCursor(NUMBER_AND_ID_CURSOR) cursor?: string;
}

export class ListGames extends Query<Projected<Page<Game>>> {
  constructor(readonly filter: GameListQuery) {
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
  private async find(filter: GameListQuery): Promise<GameRow[]> {
    if (!filter.player) return this.newest(filter, {});

    const { id } = await this.players.require(filter.player);
    const rows = [
      ...(await this.newest(filter, { firstPlayer: id })),
      ...(await this.newest(filter, { secondPlayer: id })),
    ];
    return rows.sort((a, b) => b.createdAt.getTime() - a.createdAt.getTime() || (a.id < b.id ? 1 : -1));
  }

  private newest(
    { status, from, to, cursor, limit }: GameListQuery,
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

@Controller()
export class ListGamesRoute extends Route {
  @Get('v1/games')
  @Endpoint({
    summary: 'List games',
    access: 'reader',
    tag: 'Games',
    reply: { description: 'Games, newest first.', schema: 'GamePage', text: gameListText, hasCsv: true },
    problems: ['player-not-found'],
    projected: true,
  })
  listGames(@QueryString() filter: GameListQuery, @Res() reply: FastifyReply): Promise<void> {
    return sendList(reply, filter, GAMES_CSV, (part) =>
      this.queries.execute(new ListGames(Object.assign({}, filter, part))),
    );
  }
}
