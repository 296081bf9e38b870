import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { PlayerStats } from '#contract';
import type { Projected } from '#event-store';
import { Route } from '#http';
import { PlayerDirectory } from '#players';
import { FreshRankings } from '../fresh-rankings.js';
import { figuresView, tallyView } from '../figures.js';
import { PlayerRead } from '../http/player-read.js';
import { recordOf } from '../fold/record.js';
import { excerptOf, pageOf } from '../ranking-page.js';
import { ALL_TIME, Rankings } from '../rankings.js';

export class GetPlayerStats extends Query<Projected<PlayerStats>> {
  constructor(readonly idOrName: string) {
    super();
  }
}

@QueryHandler(GetPlayerStats)
export class GetPlayerStatsHandler implements IQueryHandler<GetPlayerStats> {
  constructor(
    private readonly fresh: FreshRankings,
    private readonly rankings: Rankings,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ idOrName }: GetPlayerStats): Promise<Projected<PlayerStats>> {
    const { id, name } = await this.players.requireUnerased(idOrName);
    const isSuspended = (await this.players.departedAmong([id])).length > 0;
    const { value: latest, eventsBehind } = await this.fresh.read();
    const window = { sort: 'points', centre: id, limit: 1 } as const;
    const excerpt = excerptOf(
      await this.rankings.withTable(latest, ALL_TIME, (table) => table.ranked(latest.history.erased)),
      window,
    );
    const ranking = pageOf(
      { ...excerpt, rows: excerpt.rows.map((row) => ({ name, suspended: false, ...row })) },
      window,
    );
    const { first, second, meanLength, lastPlayedAt } = await recordOf(latest.games, id);

    const stats = {
      ...(ranking.items[0] ?? { rank: null, player: { id, name }, ...figuresView() }),
      ...(isSuspended && { suspended: true }),
      asFirst: tallyView(first),
      asSecond: tallyView(second),
      meanLength,
      lastPlayedAt,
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
