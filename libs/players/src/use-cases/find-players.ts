import { Controller, Get, Query as QueryString } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Page, Player } from '#contract';
import { Endpoint, Route, toPage } from '#http';
import { PlayerListQuery } from '../http/player-list.dto.js';
import { PlayerDirectory } from '../player-directory.js';
import { playerView } from '../player.entity.js';

export class FindPlayers extends Query<Page<Player>> {
  constructor(readonly filter: PlayerListQuery) {
    super();
  }
}

@QueryHandler(FindPlayers)
export class FindPlayersHandler implements IQueryHandler<FindPlayers> {
  constructor(private readonly directory: PlayerDirectory) {}

  async execute({ filter }: FindPlayers): Promise<Page<Player>> {
    const rows = await this.directory.list(filter, { withClosed: false });
    return toPage(rows.map(playerView), filter.limit, ({ id }) => id);
  }
}

@Controller()
export class FindPlayersRoute extends Route {
  @Get('v1/players')
  @Endpoint({
    summary: 'Find players',
    description:
      'In the order of registration. Hyphens, apostrophes and dots end a word. The search uses no index, so its time grows with the number of players.',
    access: 'reader',
    tag: 'Players',
    reply: { description: 'Players, in the order in which they registered.', schema: 'PlayerPage' },
  })
  findPlayers(@QueryString() filter: PlayerListQuery): Promise<Page<Player>> {
    return this.queries.execute(new FindPlayers(filter));
  }
}
