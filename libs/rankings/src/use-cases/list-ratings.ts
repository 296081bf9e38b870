import { Controller, Get, Param, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { IsOptional } from 'class-validator';
import type { Page, RatingChange } from '#contract';
import type { Projected } from '#event-store';
import { IsCursor, IsTime, IsZone, NUMBER_CURSOR, PageQuery, Route, toPage } from '#http';
import { PlayerDirectory } from '#players';
import { type Game, outcomeFor, type Seat, seatOf } from '../fold/game.js';
import { FreshRankings } from '../fresh-rankings.js';
import { FROM, TO } from '../http/filters.js';
import { PlayerRead } from '../http/player-read.js';
import { Rankings } from '../rankings.js';
import { tenths } from '../standing.js';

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
    private readonly fresh: FreshRankings,
    private readonly rankings: Rankings,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ idOrName, request }: ListRatings): Promise<Projected<Page<RatingChange>>> {
    const { cursor, limit } = request;
    const player = await this.players.requireUnerased(idOrName);
    const { value: latest, eventsBehind } = await this.fresh.read();
    const { games, history } = latest;

    // A cursor is the position of a result, which keeps its place in the order of play even if it is voided.
    const last = history.gameAt(Number(cursor));
    const [start, end] = games.during(request);
    const resumeAt = last ? games.indexOf({ playedAt: last.playedAt, place: last.place + 1 }) : 0;
    const found: { game: Game; seat: Seat; index: number }[] = [];
    await games.walk([Math.max(start, resumeAt), end], (game, index) => {
      const seat = seatOf(game, player.id);
      return !seat || found.push({ game, seat, index }) <= limit;
    });

    const { items, next } = toPage(found, limit, ({ game }) => String(game.position));
    const opponentIn = ({ first, second }: Game): string => (first === player.id ? second : first);
    const opponent = await this.players.refsOfRegistered(items.map(({ game }) => opponentIn(game)));
    const ids = await this.rankings.facts.gameIds(items.map(({ game }) => game.position));
    const changes = items.map(({ game, seat, index }) => {
      const { rating, deviation } = games.rating(index, 'after', seat);
      return {
        gameId: String(ids.get(game.position)),
        at: new Date(game.playedAt).toISOString(),
        opponent: opponent(opponentIn(game)),
        outcome: outcomeFor(game, seat),
        rating: tenths(rating) / 10,
        ratingDeviation: tenths(deviation) / 10,
      };
    });
    return { value: { items: changes, next }, eventsBehind };
  }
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
