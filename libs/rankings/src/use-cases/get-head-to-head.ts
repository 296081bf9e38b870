import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import type { HeadToHead } from '#contract';
import { Database } from '#database';
import { type Projected, Projections } from '#event-store';
import { Route } from '#http';
import { PlayerDirectory } from '#players';
import { type Counts, tallyView } from '../figures.js';
import { PlayerRead } from '../http/player-read.js';
import { TALLY } from '../queries/result-filter.js';

const MEETINGS = `SELECT ${TALLY}, max(finished_at) AS last FROM results WHERE player_id = $1 AND opponent_id = $2`;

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
    private readonly database: Database,
    private readonly projections: Projections,
    private readonly players: PlayerDirectory,
  ) {}

  async execute(query: GetHeadToHead): Promise<Projected<HeadToHead>> {
    const player = await this.players.requireUnerased(query.player);
    const opponent = await this.players.require(query.opponent);
    const eventsBehind = await this.projections.untilFresh('rankings');
    const [meetings] = await this.database.query<[Counts & { last: Date | null }]>(MEETINGS, [
      player.id,
      opponent.id,
    ]);

    const value = {
      player: { id: player.id, name: player.name },
      opponent: { id: opponent.id, name: opponent.name },
      ...tallyView(meetings),
      lastPlayedAt: meetings.last?.toISOString() ?? null,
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
