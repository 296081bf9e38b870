import { Body, Controller, Delete, Get, Param, Patch, Post, Req } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiParam } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import type { NewToken, Player, Registration } from '#contract';
import { Caller, EmptyBody, Endpoint } from '#http';
import type { Origin, PlayerPrincipal } from '#principal';
import { ErasePlayer } from '../commands/erase-player.js';
import { RegisterPlayer } from '../commands/register-player.js';
import { RenamePlayer } from '../commands/rename-player.js';
import { ReplaceToken } from '../commands/replace-token.js';
import { GetPlayer } from '../queries/get-player.js';
import { NameBody } from './player.dto.js';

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
    access: 'newcomer',
    status: 201,
    reply: { description: 'The new player, with their token.', schema: 'Registration' },
    problems: ['name-taken', 'too-large'],
  })
  register(@Req() { id: requestId }: FastifyRequest, @Body() { name }: NameBody): Promise<Registration> {
    return this.commands.execute(new RegisterPlayer(name, requestId));
  }

  @Get('players/:player')
  @ApiParam({ name: 'player', description: 'An id or a name.' })
  @Endpoint({
    summary: 'Read a player',
    access: 'reader',
    reply: { description: 'The player.', schema: 'Player' },
    problems: ['player-not-found'],
  })
  getPlayer(@Param('player') idOrName: string): Promise<Player> {
    return this.queries.execute(new GetPlayer(idOrName));
  }

  @Get('me')
  @Endpoint({
    summary: 'Read the caller',
    access: 'player',
    reply: { description: 'The owner of the token.', schema: 'Player' },
  })
  getMe(@Caller() { by: { playerId } }: Origin<PlayerPrincipal>): Promise<Player> {
    return this.queries.execute(new GetPlayer(playerId));
  }

  @Patch('me')
  @Endpoint({
    summary: 'Change the caller’s name',
    access: 'player',
    reply: { description: 'The player.', schema: 'Player' },
    problems: ['suspended', 'name-taken', 'too-large'],
  })
  async renameMe(@Caller() caller: Origin<PlayerPrincipal>, @Body() { name }: NameBody): Promise<Player> {
    const { id, registeredAt } = await this.commands.execute(
      new RenamePlayer({ playerId: caller.by.playerId, ...caller }, name),
    );
    return { id, name, registeredAt };
  }

  @Post('me/token')
  @Endpoint({
    summary: 'Replace the caller’s token',
    access: 'player',
    reply: { description: 'The new token. The old one stops working.', schema: 'NewToken' },
    problems: ['too-large'],
  })
  replaceMyToken(@Caller() caller: Origin<PlayerPrincipal>, @Body() _body: EmptyBody): Promise<NewToken> {
    return this.commands.execute(new ReplaceToken({ playerId: caller.by.playerId, ...caller }));
  }

  @Delete('me')
  @Endpoint({
    summary: 'Erase the caller',
    access: 'player',
    status: 204,
    reply: { description: 'The name and the token are gone for good. Unfinished games have ended.' },
    problems: ['suspended'],
  })
  async eraseMe(@Caller() caller: Origin<PlayerPrincipal>): Promise<void> {
    await this.commands.execute(new ErasePlayer({ playerId: caller.by.playerId, ...caller }));
  }
}
