import { Controller, Get } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Device, Devices } from '#contract';
import { type StoredEvent, StoredEvents } from '#event-store';
import { CurrentCaller, Endpoint, Route } from '#http';
import { type Caller, type PlayerPrincipal, principalOf, UnknownPlayer } from '#principal';
import { tokensOf } from '../domain/account.js';
import { PlayerRepository } from '../player.repository.js';

export class ListDevices extends Query<Devices> {
  constructor(readonly by: PlayerPrincipal) {
    super();
  }
}

@QueryHandler(ListDevices)
export class ListDevicesHandler implements IQueryHandler<ListDevices> {
  constructor(
    private readonly players: PlayerRepository,
    private readonly log: StoredEvents,
  ) {}

  async execute({ by }: ListDevices): Promise<Devices> {
    const { state: account, stream } = await this.players.load(by.playerId);
    if (!account) throw new UnknownPlayer();

    const issues = await this.log.search({ streams: [stream], versions: tokensOf(account) });
    const items = issues.map((event) => ({
      id: event.version,
      issuedAt: event.at,
      issuedBy: issuerOf(event),
      current: event.version === (by.tokenId ?? account.mainToken),
    }));
    return { items, next: null, linked: account.linkVersion !== null };
  }
}

function issuerOf({ type, actor }: StoredEvent): Device['issuedBy'] {
  if (type === 'TokenAdded') return 'sign-in';
  return principalOf(String(actor)).kind === 'admin' ? 'admin' : 'player';
}

@Controller()
export class ListDevicesRoute extends Route {
  @Get('v1/me/tokens')
  @Endpoint({
    summary: 'List the caller’s tokens',
    access: 'player',
    tag: 'Players',
    reply: { description: 'Those that work, without their secrets.', schema: 'Devices' },
  })
  listDevices(@CurrentCaller() { by }: Caller<PlayerPrincipal>): Promise<Devices> {
    return this.queries.execute(new ListDevices(by));
  }
}
