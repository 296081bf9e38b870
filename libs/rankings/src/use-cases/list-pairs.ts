import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { IsOptional } from 'class-validator';
import type { FairPlayPair, Page, PlayerKind } from '#contract';
import { Cache, Feed, type Projected } from '#event-store';
import { Endpoint, IsCursor, IsTime, IsZone, PageQuery, Route } from '#http';
import { PlayerDirectory } from '#players';
import { BEGINNING, isAmong } from '../fold/game.js';
import { FreshRankings } from '../fresh-rankings.js';
import { FROM, IsPlayerKind, TO } from '../http/filters.js';
import { gamesOf, type Pair, pairsOf, shareOfPoints } from '../pairs.js';

class PairListQuery extends PageQuery {
  @IsPlayerKind() players?: PlayerKind;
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
    private readonly fresh: FreshRankings,
    private readonly players: PlayerDirectory,
    feed: Feed,
  ) {
    this.cache = new Cache(feed, { max: 2, ttl: 600_000, ttlAutopurge: true });
  }

  async execute({
    request: { players, from, to, cursor, limit },
  }: ListPairs): Promise<Projected<Page<FairPlayPair>>> {
    const { value: latest, eventsBehind } = await this.fresh.read();
    const [asked = Infinity, start = 0] = cursor?.split('_').map(Number) ?? [];
    const position = Math.min(asked, latest.position);
    const all = await this.cache.fetch([latest.generation, position, players, from, to].join(), () => {
      const games = latest.history.counted(
        position,
        from ? { playedAt: Date.parse(from), place: 0 } : BEGINNING,
      );
      const end = to ? Date.parse(to) : Infinity;
      return pairsOf(games.filter((game) => game.playedAt < end && isAmong(players, game)));
    });

    const pairs = all.slice(start, start + limit);
    const named = await this.players.refsOfRegistered(
      pairs.flatMap(({ player, opponent }) => [player.id, opponent.id]),
    );
    const items = pairs.map((pair) => ({
      player: named(pair.player.id),
      opponent: named(pair.opponent.id),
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
