import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { PlayerStats } from '#contract';
import { Database } from '#database';
import { type Projected, Projections } from '#event-store';
import { Route } from '#http';
import { PlayerDirectory } from '#players';
import { type Counts, figuresView, tallyView } from '../figures.js';
import { PlayerRead } from '../http/player-read.js';
import { readAllTime } from '../queries/all-time.js';
import { pageOf } from '../queries/ranking-page.js';
import { TALLY } from '../queries/result-filter.js';

const BY_SEAT = `
  WITH own AS (SELECT is_first, outcome, moves, finished_at FROM results WHERE player_id = $1)
  SELECT (SELECT to_json(tally) FROM (SELECT ${TALLY} FROM own WHERE is_first) AS tally) AS "asFirst",
         (SELECT to_json(tally) FROM (SELECT ${TALLY} FROM own WHERE NOT is_first) AS tally) AS "asSecond",
         avg(moves)::float8 AS "meanLength", max(finished_at) AS "lastPlayedAt"
    FROM own`;

interface BySeat {
  readonly asFirst: Counts;
  readonly asSecond: Counts;
  readonly meanLength: number | null;
  readonly lastPlayedAt: Date | null;
}

export class GetPlayerStats extends Query<Projected<PlayerStats>> {
  constructor(readonly idOrName: string) {
    super();
  }
}

@QueryHandler(GetPlayerStats)
export class GetPlayerStatsHandler implements IQueryHandler<GetPlayerStats> {
  constructor(
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ idOrName }: GetPlayerStats): Promise<Projected<PlayerStats>> {
    const { id, name } = await this.players.requireUnerased(idOrName);
    const isSuspended = (await this.players.departedAmong([id])).length > 0;
    const eventsBehind = await this.projections.untilFresh('rankings');
    const window = { sort: 'points', centre: id, limit: 1 } as const;
    const [ranking, [{ asFirst, asSecond, meanLength, lastPlayedAt }]] = await this.database.transaction(
      async (snapshot) =>
        [
          pageOf(await readAllTime(window, snapshot), window),
          await snapshot.query<[BySeat]>(BY_SEAT, [id]),
        ] as const,
      'REPEATABLE READ',
    );

    const stats = {
      ...(ranking.items[0] ?? { rank: null, player: { id, name }, ...figuresView() }),
      ...(isSuspended && { suspended: true }),
      asFirst: tallyView(asFirst),
      asSecond: tallyView(asSecond),
      meanLength,
      lastPlayedAt: lastPlayedAt?.toISOString() ?? null,
    };
    return { value: stats, eventsBehind };
  }
}

@Controller()
export class GetPlayerStatsRoute extends Route {
  @Get('v1/players/:player/stats')
  @PlayerRead('Read a player’s statistics', 'Over all their finished, rated games.', 'PlayerStats')
  getPlayerStats(@Param('player') player: string): Promise<Projected<PlayerStats>> {
    return this.queries.execute(new GetPlayerStats(player));
  }
}
