import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import type { HeadToHead } from '#contract';
import type { Projected } from '#event-store';
import { Route } from '#http';
import { PlayerDirectory, refView } from '#players';
import { FreshRankings } from '../fresh-rankings.js';
import { tallyView } from '../figures.js';
import { recordOf } from '../fold/record.js';
import { PlayerRead } from '../http/player-read.js';

export class GetHeadToHead extends Query<Projected<HeadToHead>> {
  constructor(
    readonly player: string,
    readonly opponent: string,
  ) {
    super();
  }
}

@QueryHandler(GetHeadToHead)
export class GetHeadToHeadHandler implements IQueryHandler<GetHeadToHead> {
  constructor(
    private readonly fresh: FreshRankings,
    private readonly players: PlayerDirectory,
  ) {}

  async execute(query: GetHeadToHead): Promise<Projected<HeadToHead>> {
    const player = await this.players.requireUnerased(query.player);
    const opponent = await this.players.requireSurvivor(query.opponent);
    const { value: latest, eventsBehind } = await this.fresh.read();
    const { overall, lastPlayedAt } = await recordOf(latest.games, player.id, opponent.id);

    const value = {
      player: refView(player),
      opponent: refView(opponent),
      ...tallyView(overall),
      lastPlayedAt,
    };
    return { value, eventsBehind };
  }
}

@Controller()
export class GetHeadToHeadRoute extends Route {
  @Get('v1/players/:player/versus/:other')
  @ApiParam({ name: 'other', description: 'An id or a name.' })
  @PlayerRead('Read two players’ record against each other', 'From the side of the first.', 'HeadToHead')
  getHeadToHead(
    @Param('player') player: string,
    @Param('other') other: string,
  ): Promise<Projected<HeadToHead>> {
    return this.queries.execute(new GetHeadToHead(player, other));
  }
}
