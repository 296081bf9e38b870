import { applyDecorators, Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiParam, ApiTags } from '@nestjs/swagger';
import type { Account, ErrorCode, NewToken, Page, Registration } from '#contract';
import { Caller, EmptyBody, Endpoint, type EndpointOptions } from '#http';
import type { Origin } from '#principal';
import { ErasePlayer } from '../commands/erase-player.js';
import { RegisterPlayer } from '../commands/register-player.js';
import { ReinstatePlayer } from '../commands/reinstate-player.js';
import { RenamePlayer } from '../commands/rename-player.js';
import { ReplaceToken } from '../commands/replace-token.js';
import { SuspendPlayer } from '../commands/suspend-player.js';
import { GetAccount } from '../queries/get-account.js';
import { ListAccounts } from '../queries/list-accounts.js';
import { AccountListQuery, NameBody } from './player.dto.js';

function AccountCommand(summary: string, options: Partial<EndpointOptions> = {}): MethodDecorator {
  const problems: ErrorCode[] = ['player-not-found', ...(options.problems ?? []), 'too-large'];
  const reply = { description: 'The player after the command.', schema: 'Account' } as const;
  return applyDecorators(
    ApiParam({ name: 'playerId', description: 'An id. A name will not do, as it can change hands.' }),
    Endpoint({ summary, access: 'admin', reply, ...options, problems }),
  );
}

@ApiTags('Admin')
@Controller('v1/admin/players')
export class AccountsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get()
  @Endpoint({
    summary: 'List players',
    access: 'admin',
    reply: { description: 'Players, in the order in which they registered.', schema: 'AccountPage' },
  })
  listPlayers(@Query() filter: AccountListQuery): Promise<Page<Account>> {
    return this.queries.execute(new ListAccounts(filter));
  }

  @Get(':playerId')
  @ApiParam({ name: 'playerId', description: 'An id or a name. Only an id finds an erased player.' })
  @Endpoint({
    summary: 'Read a player’s status',
    access: 'admin',
    reply: { description: 'The player.', schema: 'Account' },
    problems: ['player-not-found'],
  })
  getAccount(@Param('playerId') idOrName: string): Promise<Account> {
    return this.queries.execute(new GetAccount(idOrName));
  }

  @Post()
  @Endpoint({
    summary: 'Register a player for somebody',
    access: 'admin',
    status: 201,
    reply: { description: 'The new player, with the token to hand to them.', schema: 'Registration' },
    problems: ['name-taken', 'too-large'],
  })
  createPlayer(@Caller() { requestId, by }: Origin, @Body() { name }: NameBody): Promise<Registration> {
    return this.commands.execute(new RegisterPlayer(name, requestId, by));
  }

  @Patch(':playerId')
  @AccountCommand('Change a player’s name', { problems: ['name-taken'] })
  renamePlayer(
    @Caller() origin: Origin,
    @Param('playerId') playerId: string,
    @Body() { name }: NameBody,
  ): Promise<Account> {
    return this.commands.execute(new RenamePlayer({ playerId, ...origin }, name));
  }

  @Post(':playerId/token')
  @AccountCommand('Replace a player’s token', {
    reply: { description: 'The new token.', schema: 'NewToken' },
  })
  replaceToken(
    @Caller() origin: Origin,
    @Param('playerId') playerId: string,
    @Body() _body: EmptyBody,
  ): Promise<NewToken> {
    return this.commands.execute(new ReplaceToken({ playerId, ...origin }));
  }

  @Post(':playerId/suspend')
  @AccountCommand('Suspend a player, and end their unfinished games')
  suspendPlayer(
    @Caller() origin: Origin,
    @Param('playerId') playerId: string,
    @Body() _body: EmptyBody,
  ): Promise<Account> {
    return this.commands.execute(new SuspendPlayer({ playerId, ...origin }));
  }

  @Post(':playerId/reinstate')
  @AccountCommand('Lift a suspension')
  reinstatePlayer(
    @Caller() origin: Origin,
    @Param('playerId') playerId: string,
    @Body() _body: EmptyBody,
  ): Promise<Account> {
    return this.commands.execute(new ReinstatePlayer({ playerId, ...origin }));
  }

  @Delete(':playerId')
  @AccountCommand('Erase a player', {
    status: 204,
    reply: { description: 'The name and the token are gone for good.' },
  })
  async erasePlayer(@Caller() origin: Origin, @Param('playerId') playerId: string): Promise<void> {
    await this.commands.execute(new ErasePlayer({ playerId, ...origin }));
  }
}
