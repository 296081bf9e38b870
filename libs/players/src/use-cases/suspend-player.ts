import { Body, Controller, Post } from '@nestjs/common';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import type { Account } from '#contract';
import { IsNote, Route } from '#http';
import { suspend } from '../domain/decisions.js';
import { AccountCommand, CallerOnAccount } from '../http/account-route.js';
import { type AccountCaller, OnAccount, PlayerRepository } from '../player.repository.js';

@ApiSchema({ name: 'SuspensionRequest' })
class SuspensionBody {
  @IsNote() note?: string;
}

export class SuspendPlayer extends OnAccount {}

@CommandHandler(SuspendPlayer)
export class SuspendPlayerHandler implements ICommandHandler<SuspendPlayer> {
  constructor(private readonly players: PlayerRepository) {}

  execute({ caller }: SuspendPlayer): Promise<Account> {
    return this.players.change(caller, 'SuspendPlayer', suspend);
  }
}

@Controller()
export class SuspendPlayerRoute extends Route {
  @Post('v1/admin/players/:playerId/suspend')
  @AccountCommand('Suspend a player, and end their unfinished games', {
    isKeyed: true,
    problems: ['player-merged'],
  })
  suspendPlayer(
    @CallerOnAccount() caller: AccountCaller,
    @Body() { note }: SuspensionBody,
  ): Promise<Account> {
    return this.commands.execute(new SuspendPlayer({ ...caller, text: note }));
  }
}
