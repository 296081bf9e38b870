import { Controller, Get } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Device, Devices } from '#contract';
import { CurrentCaller, Endpoint, Route } from '#http';
import { type Caller, type PlayerPrincipal, principalOf, UnknownPlayer } from '#principal';
import { DeviceRows } from '../device-rows.js';
import { tokensOf } from '../domain/account.js';
import { isFromOrganiser } from '../domain/provenance.js';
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
    private readonly devices: DeviceRows,
  ) {}

  async execute({ by }: ListDevices): Promise<Devices> {
    const { state: account } = await this.players.load(by.playerId);
    if (!account) throw new UnknownPlayer();

    const [history, rows] = [
      await this.players.historyWithActors(account.id),
      await this.devices.of(account.id),
    ];
    const working = tokensOf(account).filter(
      (id) => !account.sharedTokens.includes(id) || rows.get(id)?.isInUse,
    );
    const current = by.tokenId ?? account.mainToken;
    const items = history
      .filter(({ version }) => working.includes(version))
      .map(({ version: id, type, data, at, actor }): Device => ({
        id,
        issuedAt: at,
        issuedBy:
          type === 'TokenAdded'
            ? 'sign-in'
            : principalOf(String(actor)).kind === 'admin'
              ? 'admin'
              : 'player',
        via: type === 'TokenAdded' ? data.via : null,
        device: rows.get(id)?.name ?? null,
        shared: account.sharedTokens.includes(id),
        current: id === current,
      }));
    return {
      items,
      next: null,
      linked: account.linkVersion !== null,
      hasCode: account.card !== null,
      mayErase: !by.isShared && !isFromOrganiser(history, Number(current)),
    };
  }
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
