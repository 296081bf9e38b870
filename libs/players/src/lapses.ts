import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { v7 as uuidv7 } from 'uuid';
import { type DueQuery, type DueWork, Poller } from '#event-store';
import { SYSTEM } from '#principal';
import { DeviceRows } from './device-rows.js';
import { PlayerNotFound, TokenNotFound } from './domain/refusals.js';
import { EndToken } from './use-cases/end-token.js';

/** A shared token stops working as it lapses. This then records its end, which also ends its streams. */
@Injectable()
export class Lapses implements DueWork {
  readonly name = 'lapses of shared tokens';
  readonly everyMs = 10_000;
  readonly limit = 100;

  constructor(
    private readonly commands: CommandBus,
    private readonly devices: DeviceRows,
    poller: Poller,
  ) {
    poller.register(this);
  }

  find({ except, limit }: DueQuery): Promise<string[]> {
    return this.devices.lapsed(except, limit);
  }

  async send(id: string): Promise<void> {
    const [playerId = '', tokenId] = id.split(' ');
    try {
      await this.commands.execute(
        new EndToken({ playerId, by: SYSTEM, requestId: uuidv7() }, Number(tokenId)),
      );
    } catch (error) {
      // Another node was quicker, or the log has lost the token.
      if (!(error instanceof TokenNotFound || error instanceof PlayerNotFound)) throw error;
      await this.devices.forgetLapsed(playerId, Number(tokenId));
    }
  }
}
