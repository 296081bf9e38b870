import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Credentials, identityIn } from '#access';
import type { Identity } from '#contract';
import { PlayerRepository } from '../player.repository.js';

/** The account at the provider to which a player is linked. */
export class GetIdentity extends Query<Identity | null> {
  constructor(readonly playerId: string) {
    super();
  }
}

@QueryHandler(GetIdentity)
export class GetIdentityHandler implements IQueryHandler<GetIdentity> {
  constructor(
    private readonly players: PlayerRepository,
    private readonly credentials: Credentials,
  ) {}

  async execute({ playerId }: GetIdentity): Promise<Identity | null> {
    const { state: account, stream } = await this.players.load(playerId);
    if (!account?.linkVersion) return null;
    const [credential] = await this.credentials.read([{ stream, version: account.linkVersion }]);
    return credential ? identityIn(credential) : null;
  }
}
