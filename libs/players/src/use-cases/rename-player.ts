import { Body, Controller, Patch } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Account, Player } from '#contract';
import { Endpoint, Route } from '#http';
import { rename } from '../domain/decisions.js';
import { NameTaken } from '../domain/refusals.js';
import { AccountCommand, CallerOnAccount } from '../http/account-route.js';
import { NameBody } from '../http/name.dto.js';
import { type AccountCaller, PlayerRepository } from '../player.repository.js';

const UNIQUE_NAMES: unknown[] = ['players_name_key_key', 'players_plain_key'];

export class RenamePlayer extends Command<Account> {
  constructor(
    readonly caller: AccountCaller,
    readonly name: string,
  ) {
    super();
  }
}

@CommandHandler(RenamePlayer)
export class RenamePlayerHandler implements ICommandHandler<RenamePlayer> {
  constructor(private readonly players: PlayerRepository) {}

  async execute({ caller, name }: RenamePlayer): Promise<Account> {
    try {
      return await this.players.change(caller, 'RenamePlayer', rename, { name });
    } catch (error) {
      throw UNIQUE_NAMES.includes((error as { constraint?: string }).constraint)
        ? new NameTaken(name)
        : error;
    }
  }
}

@Controller()
export class RenamePlayerRoute extends Route {
  @Patch('v1/me')
  @Endpoint({
    summary: 'Change the caller’s name',
    access: 'renamer',
    tag: 'Players',
    reply: { description: 'The player.', schema: 'Player' },
    problems: ['suspended', 'name-taken', 'too-large'],
  })
  async renameMe(@CallerOnAccount() caller: AccountCaller, @Body() { name }: NameBody): Promise<Player> {
    const { id, bot, registeredAt } = await this.commands.execute(new RenamePlayer(caller, name));
    return { id, name, ...(bot && { bot }), registeredAt };
  }

  @Patch('v1/admin/players/:playerId')
  @AccountCommand('Change a player’s name', { problems: ['name-taken'] })
  renamePlayer(@CallerOnAccount() caller: AccountCaller, @Body() { name }: NameBody): Promise<Account> {
    return this.commands.execute(new RenamePlayer(caller, name));
  }
}
