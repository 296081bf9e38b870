import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { PlayerStats } from '#contract';
import type { Projected } from '#event-store';
import { Route } from '#http';
import { PlayerDirectory, refView } from '#players';
import { FreshRankings } from '../fresh-rankings.js';
import { figuresView, tallyView } from '../figures.js';
import { PlayerRead } from '../http/player-read.js';
import { recordOf } from '../fold/record.js';
import { ALL_TIME, ALL_TIME_OF_BOTS, Rankings } from '../rankings.js';
import { excerptOf } from '../ranks.js';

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
    const player = refView(await this.players.requireUnerased(idOrName));
    const { id, bot } = player;
    const isSuspended = (await this.players.departedAmong([id])).length > 0;
    const { eventsBehind } = await this.fresh.read();
    // Nothing is awaited between these two, so no later snapshot can take the table past these games.
    const latest = await this.rankings.latest();
    const table = await this.rankings.ranked(latest, bot ? ALL_TIME_OF_BOTS : ALL_TIME);
    const [standing] = excerptOf(table, { centre: id, limit: 1 });
    const { first, second, meanLength, lastPlayedAt } = await recordOf(latest.games, id);

    const stats = {
      rank: standing?.rank ?? null,
      player,
      ...figuresView(standing),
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
