import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Ranking, RankingRequest } from '#contract';
import { Database } from '#database';
import { type Projected, Projections } from '#event-store';
import { PlayerDirectory } from '#players';
import { readRanking } from './read-ranking.js';

export class GetRanking extends Query<Projected<Ranking>> {
  constructor(readonly request: RankingRequest & { limit: number }) {
    super();
  }
}

@QueryHandler(GetRanking)
export class GetRankingHandler implements IQueryHandler<GetRanking> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ request: { around, ...request } }: GetRanking): Promise<Projected<Ranking>> {
    const centre =
      around === undefined || request.cursor ? undefined : (await this.players.require(around)).id;
    const eventsBehind = await this.projections.untilFresh('rankings');
    return {
      value: await readRanking({ centre, ...request }, this.database.dataSource.manager),
      eventsBehind,
    };
  }
}
