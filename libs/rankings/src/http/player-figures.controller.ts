import { applyDecorators, Controller, Get, Param, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiParam, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { HeadToHead, Page, PlayerStats, RatingChange, Replies } from '#contract';
import { Endpoint, withStaleness } from '#http';
import { GetHeadToHead } from '../queries/get-head-to-head.js';
import { GetPlayerStats } from '../queries/get-player-stats.js';
import { ListRatings } from '../queries/list-ratings.js';
import { RatingListQuery } from './request.dto.js';

function PlayerRead(summary: string, description: string, schema: keyof Replies): MethodDecorator {
  return applyDecorators(
    ApiParam({ name: 'player', description: 'An id or a name.' }),
    Endpoint({
      summary,
      access: 'reader',
      reply: { description, schema },
      problems: ['player-not-found'],
      projected: true,
    }),
  );
}

@ApiTags('Rankings')
@Controller('v1/players/:player')
export class PlayerFiguresController {
  constructor(private readonly queries: QueryBus) {}

  @Get('stats')
  @PlayerRead('Read a player’s statistics', 'Over all their finished, rated games.', 'PlayerStats')
  async getPlayerStats(
    @Param('player') player: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<PlayerStats> {
    return withStaleness(reply, await this.queries.execute(new GetPlayerStats(player)));
  }

  @Get('ratings')
  @PlayerRead('List a player’s ratings', 'The rating after each game, oldest first.', 'RatingPage')
  async listRatings(
    @Param('player') player: string,
    @Query() query: RatingListQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Page<RatingChange>> {
    return withStaleness(reply, await this.queries.execute(new ListRatings(player, query)));
  }

  @Get('versus/:other')
  @ApiParam({ name: 'other', description: 'An id or a name.' })
  @PlayerRead('Read two players’ record against each other', 'From the side of the first.', 'HeadToHead')
  async getHeadToHead(
    @Param('player') player: string,
    @Param('other') other: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<HeadToHead> {
    return withStaleness(reply, await this.queries.execute(new GetHeadToHead(player, other)));
  }
}
