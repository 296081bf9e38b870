import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Account } from '#contract';
import { EmptyBody, Route } from '#http';
import { reinstate } from '../domain/decisions.js';
import { AccountCommand, Target } from '../http/account-route.js';
import { type AccountTarget, PlayerRepository } from '../player.repository.js';

export class ReinstatePlayer extends Command<Account> {
  constructor(readonly target: AccountTarget) {
    super();
  }
}

@CommandHandler(ReinstatePlayer)
export class ReinstatePlayerHandler implements ICommandHandler<ReinstatePlayer> {
  constructor(private readonly players: PlayerRepository) {}

  execute({ target }: ReinstatePlayer): Promise<Account> {
    return this.players.change(target, 'ReinstatePlayer', reinstate);
  }
}

@Controller()
export class ReinstatePlayerRoute extends Route {
  @Post('v1/admin/players/:playerId/reinstate')
  @AccountCommand('Lift a suspension', { isKeyed: true })
  reinstatePlayer(@Target() target: AccountTarget, @Body() _body: EmptyBody): Promise<Account> {
    return this.commands.execute(new ReinstatePlayer(target));
  }
}
