import { Controller, Get, Param } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import type { Player } from '#contract';
import { CurrentCaller, Endpoint, Route } from '#http';
import type { Caller, PlayerPrincipal } from '#principal';
import { PlayerDirectory } from '../player-directory.js';

export class GetPlayer extends Query<Player> {
  constructor(readonly idOrName: string) {
    super();
  }
}

@QueryHandler(GetPlayer)
export class GetPlayerHandler implements IQueryHandler<GetPlayer> {
  constructor(private readonly directory: PlayerDirectory) {}

  execute({ idOrName }: GetPlayer): Promise<Player> {
    return this.directory.requireUnerased(idOrName);
  }
}

@Controller()
export class GetPlayerRoute extends Route {
  @Get('v1/players/:player')
  @ApiParam({ name: 'player', description: 'An id or a name.' })
  @Endpoint({
    summary: 'Read a player',
    access: 'reader',
    tag: 'Players',
    reply: { description: 'The player.', schema: 'Player' },
    problems: ['player-not-found'],
  })
  getPlayer(@Param('player') idOrName: string): Promise<Player> {
    return this.queries.execute(new GetPlayer(idOrName));
  }

  @Get('v1/me')
  @Endpoint({
    summary: 'Read the caller',
    access: 'player',
    tag: 'Players',
    reply: { description: 'The owner of the token.', schema: 'Player' },
    isCheap: true,
  })
  async getMe(@CurrentCaller() { by }: Caller<PlayerPrincipal>): Promise<Player> {
    const player = await this.queries.execute(new GetPlayer(by.playerId));
    return { ...player, ...(by.isSuspended && { suspended: true }) };
  }
}
