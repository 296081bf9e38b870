import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Player } from '#contract';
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
