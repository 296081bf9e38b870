import { Controller, Delete, Param } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiParam } from '@nestjs/swagger';
import { CurrentCaller, Endpoint, Route } from '#http';
import { PlayerDirectory } from '#players';
import type { Caller } from '#principal';
import { removeMembers } from '../domain/group.js';
import { GroupRepository, readGroupId } from '../group.repository.js';

export class RemoveMember extends Command<void> {
  constructor(
    readonly caller: Caller,
    readonly groupId: string,
    readonly idOrName: string,
  ) {
    super();
  }
}

/** All of a person's accounts leave, since any of them would keep the person in. */
@CommandHandler(RemoveMember)
export class RemoveMemberHandler implements ICommandHandler<RemoveMember> {
  constructor(
    private readonly groups: GroupRepository,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ caller, groupId, idOrName }: RemoveMember): Promise<void> {
    const id = readGroupId(groupId);
    const { id: playerId } = await this.players.require(idOrName);
    const accounts = await this.players.accountsOf(playerId);
    await this.groups.execute(id, caller, { command: 'RemoveMember', playerId }, (group) =>
      removeMembers(group, accounts),
    );
  }
}

@Controller()
export class RemoveMemberRoute extends Route {
  @Delete('v1/admin/groups/:groupId/members/:player')
  @ApiParam({ name: 'player', description: 'An id or a name.' })
  @Endpoint({
    summary: 'Take a player out of a group',
    description: 'It succeeds also if they were no member. Accounts that were merged are taken out together.',
    access: 'organiser',
    status: 204,
    reply: { description: 'They are no member. Past rankings keep them.' },
    problems: ['group-not-found', 'player-not-found', 'idempotency-key-reused'],
  })
  removeMember(
    @CurrentCaller() caller: Caller,
    @Param('groupId') id: string,
    @Param('player') player: string,
  ): Promise<void> {
    return this.commands.execute(new RemoveMember(caller, id, player));
  }
}
