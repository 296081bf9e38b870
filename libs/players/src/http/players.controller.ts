import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiParam } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import type { Player, Registration } from '#contract';
import { Caller, Endpoint, FormatQuery, RequestId } from '#http';
import { RegisterPlayer } from '../commands/register-player.js';
import { GetPlayer } from '../queries/get-player.js';
import { PlayerDto, RegisterBody, RegistrationDto } from './player.dto.js';

const REGISTRATIONS = { max: 120, timeWindow: 60_000, keyGenerator: ({ ip }: FastifyRequest): string => ip };

@Controller('v1')
export class PlayersController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post('players')
  @RouteConfig({ rateLimit: REGISTRATIONS })
  @Endpoint({
    summary: 'Register a player',
    access: 'public',
    status: 201,
    reply: { description: 'The new player, with their token.', type: RegistrationDto },
    problems: ['name-taken', 'too-large'],
  })
  register(
    @RequestId() requestId: string,
    @Body() { name }: RegisterBody,
    @Query() _: FormatQuery,
  ): Promise<Registration> {
    return this.commands.execute(new RegisterPlayer(name, requestId));
  }

  @Get('players/:player')
  @ApiParam({ name: 'player', description: 'An id or a name.' })
  @Endpoint({
    summary: 'Read a player',
    access: 'public',
    reply: { description: 'The player.', type: PlayerDto },
    problems: ['player-not-found'],
  })
  getPlayer(@Param('player') idOrName: string, @Query() _: FormatQuery): Promise<Player> {
    return this.queries.execute(new GetPlayer(idOrName));
  }

  @Get('me')
  @Endpoint({
    summary: 'Read the caller',
    access: 'player',
    reply: { description: 'The owner of the token.', type: PlayerDto },
  })
  getMe(@Caller() { playerId }: Caller, @Query() _: FormatQuery): Promise<Player> {
    return this.queries.execute(new GetPlayer(playerId));
  }
}
