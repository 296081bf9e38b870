import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { IsOptional } from 'class-validator';
import type { FairPlayPair, Page } from '#contract';
import { Database } from '#database';
import { type Projected, Projections } from '#event-store';
import { Endpoint, IsCursor, IsTime, IsZone, PageQuery, Route } from '#http';
import { PlayerDirectory } from '#players';
import { FROM, TO } from '../http/filters.js';
import { pairsOf } from '../pairs.js';
import { countedGames } from '../queries/counted-games.js';
import { readMoment } from '../queries/moment.js';

class PairListQuery extends PageQuery {
  @IsOptional() @IsTime(FROM) from?: string;
  @IsOptional() @IsTime(TO) to?: string;
  @IsZone() tz?: string;
  @IsCursor(/^\d{1,14}_\d{1,14}$/) cursor?: string;
}

export class ListPairs extends Query<Projected<Page<FairPlayPair>>> {
  constructor(readonly request: PairListQuery) {
    super();
  }
}

/** A cursor holds the position of the first page, so that all pages are of one moment. */
@QueryHandler(ListPairs)
export class ListPairsHandler implements IQueryHandler<ListPairs> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ request: { from, to, cursor, limit } }: ListPairs): Promise<Projected<Page<FairPlayPair>>> {
    const eventsBehind = await this.projections.untilFresh('rankings');
    const [position = (await readMoment(this.database)).position, start = 0] =
      cursor?.split('_').map(Number) ?? [];
    const all = await pairsOf(countedGames(this.database, { from, to }, position));

    const pairs = all.slice(start, start + limit);
    const names = await this.players.namesOf(
      pairs.flatMap(({ playerId, opponentId }) => [playerId, opponentId]),
    );
    const items = pairs.map(({ playerId, opponentId, games, win: wins, shortWins, shareOfPoints }) => ({
      player: { id: playerId, name: names.get(playerId) ?? null },
      opponent: { id: opponentId, name: names.get(opponentId) ?? null },
      games,
      wins,
      shortWins,
      shareOfPoints,
    }));
    return {
      value: { items, next: start + limit < all.length ? `${position}_${start + limit}` : null },
      eventsBehind,
    };
  }
}

@Controller()
export class ListPairsRoute extends Route {
  @Get('v1/admin/fair-play')
  @Endpoint({
    summary: 'List pairs of players, the most one-sided and frequent first',
    access: 'admin',
    reply: { description: 'Evidence to look into, and no verdict.', schema: 'FairPlayPage' },
    projected: true,
  })
  listPairs(@QueryString() query: PairListQuery): Promise<Projected<Page<FairPlayPair>>> {
    return this.queries.execute(new ListPairs(query));
  }
}
