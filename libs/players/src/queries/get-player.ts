import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Player } from '#contract';
import { PlayerDirectory } from '../player-directory.js';
import { PlayerNotFound } from '../refusals.js';

export class GetPlayer extends Query<Player> {
  constructor(readonly idOrName: string) {
    super();
  }
}

@QueryHandler(GetPlayer)
export class GetPlayerHandler implements IQueryHandler<GetPlayer> {
  constructor(private readonly directory: PlayerDirectory) {}

  async execute({ idOrName }: GetPlayer): Promise<Player> {
    const { id, name, registeredAt } = await this.directory.require(idOrName);
    if (name === null) throw new PlayerNotFound();
    return { id, name, registeredAt: registeredAt.toISOString() };
  }
}
