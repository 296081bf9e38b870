import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { InjectRepository } from '@nestjs/typeorm';
import { type FindOptionsWhere, LessThan, MoreThan, Repository } from 'typeorm';
import type { PageRequest, Ranking } from '#contract';
import { type Projected, Projections } from '#event-store';
import { cursorAt, readCursor, toPage } from '#http';
import { PlayerDirectory } from '#players';
import { StandingRow } from '../projection/standing.entity.js';

/** Postgres refuses to compare the column with more. */
const MAX_INTEGER = 2 ** 31 - 1;

export class GetRanking extends Query<Projected<Ranking>> {
  constructor(readonly page: PageRequest & { limit: number }) {
    super();
  }
}

@QueryHandler(GetRanking)
export class GetRankingHandler implements IQueryHandler<GetRanking> {
  constructor(
    @InjectRepository(StandingRow) private readonly standings: Repository<StandingRow>,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ page: { cursor, limit } }: GetRanking): Promise<Projected<Ranking>> {
    const eventsBehind = await this.projections.untilFresh('rankings');
    const rows = await this.standings.find({
      where: cursor === undefined ? {} : after(cursor),
      order: { points: 'DESC', playerId: 'ASC' },
      take: limit + 1,
    });
    const total = await this.standings.count();

    const page = toPage(rows, limit, ({ points, playerId }) => cursorAt(points, playerId));
    const names = await this.players.namesOf(page.items.map(({ playerId }) => playerId));
    const items = page.items.map(({ rank, playerId: id, ...figures }) => ({
      rank,
      player: { id, name: names.get(id) ?? null },
      ...figures,
    }));
    return { value: { items, next: page.next, total }, eventsBehind };
  }
}

function after(cursor: string): FindOptionsWhere<StandingRow>[] {
  const { number, id } = readCursor(cursor);
  const points = Math.min(number, MAX_INTEGER);
  return [{ points: LessThan(points) }, { points, playerId: MoreThan(id) }];
}
