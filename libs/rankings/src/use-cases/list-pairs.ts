import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { IsOptional } from 'class-validator';
import type { FairPlayPair, Page, PlayerRef } from '#contract';
import { Database } from '#database';
import { Cache, Feed, type Projected, Projections } from '#event-store';
import { Endpoint, IsCursor, IsTime, IsZone, PageQuery, Route } from '#http';
import { PlayerDirectory } from '#players';
import { FROM, TO } from '../http/filters.js';
import { gamesOf, type Pair, pairsOf, shareOfPoints } from '../pairs.js';
import { CountedGames } from '../queries/counted-games.js';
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
  /** For the pages that follow, and for a retry. */
  private readonly cache: Cache<Pair[]>;

  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
    feed: Feed,
  ) {
    this.cache = new Cache(feed, { max: 2, ttl: 600_000, ttlAutopurge: true });
  }

  async execute({ request: { from, to, cursor, limit } }: ListPairs): Promise<Projected<Page<FairPlayPair>>> {
    const eventsBehind = await this.projections.untilFresh('rankings');
    const now = await readMoment(this.database);
    const [asked = Infinity, start = 0] = cursor?.split('_').map(Number) ?? [];
    const position = Math.min(asked, now.position);
    const all = await this.cache.fetch([now.generation, position, from, to].join(), () =>
      pairsOf(new CountedGames(this.database, { from, to }, position).all()),
    );

    const pairs = all.slice(start, start + limit);
    const names = await this.players.namesOf(
      pairs.flatMap(({ player, opponent }) => [player.id, opponent.id]),
    );
    const named = ({ id }: Pair['player']): PlayerRef => ({ id, name: names.get(id) ?? null });
    const items = pairs.map((pair) => ({
      player: named(pair.player),
      opponent: named(pair.opponent),
      games: gamesOf(pair),
      wins: pair.wins,
      shortWins: pair.shortWins,
      shareOfPoints: shareOfPoints(pair),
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
    access: 'auditor',
    reply: { description: 'Evidence to look into, and no verdict.', schema: 'FairPlayPage' },
    projected: true,
  })
  listPairs(@QueryString() query: PairListQuery): Promise<Projected<Page<FairPlayPair>>> {
    return this.queries.execute(new ListPairs(query));
  }
}
