import { Body, Controller, Delete, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiProperty, ApiSchema } from '@nestjs/swagger';
import { ValidateBy } from 'class-validator';
import { type Account, isReference, MAX_REFERENCE_LENGTH, REFERENCE_RULE, tidyReference } from '#contract';
import { Normalise, Route } from '#http';
import { changeReference } from '../domain/decisions.js';
import { ReferenceTaken } from '../domain/refusals.js';
import { AccountCommand, CallerOnAccount } from '../http/account-route.js';
import { PlayerDirectory } from '../player-directory.js';
import { accountView } from '../player.entity.js';
import { type AccountCaller, PlayerRepository, readPlayerId } from '../player.repository.js';

@ApiSchema({ name: 'ReferenceRequest' })
class ReferenceBody {
  @ApiProperty({
    description:
      'The club’s own number for the player, as text. It must differ from others by more than case.',
    minLength: 1,
    maxLength: MAX_REFERENCE_LENGTH,
    example: '004512',
  })
  @Normalise(tidyReference)
  @ValidateBy(
    { name: 'isReference', validator: { validate: isReference } },
    { message: `$property must be a text of ${REFERENCE_RULE}` },
  )
  reference!: string;
}

export class SetReference extends Command<Account> {
  constructor(
    readonly caller: AccountCaller,
    readonly reference: string | null,
  ) {
    super();
  }
}

@CommandHandler(SetReference)
export class SetReferenceHandler implements ICommandHandler<SetReference> {
  constructor(
    private readonly players: PlayerRepository,
    private readonly directory: PlayerDirectory,
  ) {}

  async execute({ caller, reference }: SetReference): Promise<Account> {
    // The log does not know the reference, so only the row can tell a repeat.
    const row = await this.directory.require(readPlayerId(caller.playerId));
    if (row.reference === reference) return accountView(row);
    try {
      return await this.players.change(caller, 'SetReference', changeReference, { reference });
    } catch (error) {
      const isTaken = (error as { constraint?: string }).constraint === 'players_reference';
      throw isTaken ? new ReferenceTaken(String(reference)) : error;
    }
  }
}

@Controller()
export class SetReferenceRoute extends Route {
  @Post('v1/admin/players/:playerId/reference')
  @AccountCommand('Set a player’s reference', { access: 'organiser', problems: ['reference-taken'] })
  setReference(@CallerOnAccount() caller: AccountCaller, @Body() body: ReferenceBody): Promise<Account> {
    return this.commands.execute(new SetReference(caller, body.reference));
  }

  @Delete('v1/admin/players/:playerId/reference')
  @AccountCommand('Remove a player’s reference', {
    access: 'organiser',
    status: 204,
    reply: { description: 'They have none.' },
  })
  async removeReference(@CallerOnAccount() caller: AccountCaller): Promise<void> {
    await this.commands.execute(new SetReference(caller, null));
  }
}
