import { Controller, Get, Param, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { IsOptional } from 'class-validator';
import type { Outcome, Page, RatingChange } from '#contract';
import { Database } from '#database';
import { type Projected, Projections } from '#event-store';
import { IsCursor, IsTime, IsZone, NUMBER_CURSOR, PageQuery, Route, toPage } from '#http';
import { nameSql, PlayerDirectory } from '#players';
import { FROM, TO } from '../http/filters.js';
import { PlayerRead } from '../http/player-read.js';
import { filterParameters, IS_WANTED } from '../queries/result-filter.js';
import { tenths } from '../standing.js';

const HISTORY = `
  SELECT position, game_id AS "gameId", finished_at AS at, outcome, rating, deviation,
         opponent_id AS id, ${nameSql('opponent_id')} AS name
    FROM results
   WHERE ${IS_WANTED} AND player_id = $4 AND position > $5
   ORDER BY position LIMIT $6`;

interface Row {
  readonly position: number;
  readonly gameId: string;
  readonly at: Date;
  readonly outcome: Outcome;
  readonly rating: number;
  readonly deviation: number;
  readonly id: string;
  readonly name: string | null;
}

class RatingListQuery extends PageQuery {
  @IsOptional() @IsTime(FROM) from?: string;
  @IsOptional() @IsTime(TO) to?: string;
  @IsZone() tz?: string;
  @IsCursor(NUMBER_CURSOR) cursor?: string;
}

export class ListRatings extends Query<Projected<Page<RatingChange>>> {
  constructor(
    readonly idOrName: string,
    readonly request: Readonly<RatingListQuery>,
  ) {
    super();
  }
}

@QueryHandler(ListRatings)
export class ListRatingsHandler implements IQueryHandler<ListRatings> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ idOrName, request }: ListRatings): Promise<Projected<Page<RatingChange>>> {
    const { cursor = '0', limit } = request;
    const player = await this.players.requireUnerased(idOrName);
    const eventsBehind = await this.projections.untilFresh('rankings');
    const rows = await this.database.query<Row[]>(HISTORY, [
      ...filterParameters(request),
      player.id,
      cursor,
      limit + 1,
    ]);

    const { items, next } = toPage(rows, limit, ({ position }) => String(position));
    return { value: { items: items.map(changeView), next }, eventsBehind };
  }
}

function changeView({ gameId, at, id, name, outcome, rating, deviation }: Row): RatingChange {
  return {
    gameId,
    at: at.toISOString(),
    opponent: { id, name },
    outcome,
    rating: tenths(rating) / 10,
    ratingDeviation: tenths(deviation) / 10,
  };
}

@Controller()
export class ListRatingsRoute extends Route {
  @Get('v1/players/:player/ratings')
  @PlayerRead('List a player’s ratings', 'The rating after each game, oldest first.', 'RatingPage')
  listRatings(
    @Param('player') player: string,
    @QueryString() query: RatingListQuery,
  ): Promise<Projected<Page<RatingChange>>> {
    return this.queries.execute(new ListRatings(player, query));
  }
}
