import { Body, Controller, Param, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import type { Group } from '#contract';
import { CurrentCaller, Endpoint, Route } from '#http';
import { PlayerDirectory, registrationOf } from '#players';
import type { Caller } from '#principal';
import { addMembers } from '../domain/group.js';
import { GroupRepository, readGroupId } from '../group.repository.js';
import { IsMemberList } from '../http/group.dto.js';
import { Members } from '../members.js';

@ApiSchema({ name: 'MembersRequest' })
class MembersBody {
  @IsMemberList(1) players!: string[];
}

export class AddMembers extends Command<Group> {
  constructor(
    readonly caller: Caller,
    readonly groupId: string,
    readonly idsOrNames: readonly string[],
  ) {
    super();
  }
}

@CommandHandler(AddMembers)
export class AddMembersHandler implements ICommandHandler<AddMembers> {
  constructor(
    private readonly groups: GroupRepository,
    private readonly members: Members,
    private readonly players: PlayerDirectory,
  ) {}

  async execute({ caller, groupId, idsOrNames }: AddMembers): Promise<Group> {
    const id = readGroupId(groupId);
    const { ids, refusal } = await this.members.named(idsOrNames);
    const erased = await this.players.erasedAmong((await this.groups.load(id)).state?.accounts ?? []);

    const { state } = await this.groups.execute(
      id,
      { ...caller, requiredEvents: ids.map(registrationOf) },
      { command: 'AddMembers', players: ids },
      (group) => {
        const events = addMembers(group, ids, erased);
        if (refusal) throw refusal;
        return events;
      },
    );
    return this.members.viewOf(state);
  }
}

@Controller()
export class AddMembersRoute extends Route {
  @Post('v1/admin/groups/:groupId/members')
  @Endpoint({
    summary: 'Add players to a group',
    access: 'organiser',
    isBatch: true,
    reply: { description: 'The group. Those who were members already stay so.', schema: 'Group' },
    problems: [
      'group-not-found',
      'player-not-found',
      'player-merged',
      'group-full',
      'too-large',
      'idempotency-key-reused',
    ],
  })
  addMembers(
    @CurrentCaller() caller: Caller,
    @Param('groupId') id: string,
    @Body() { players }: MembersBody,
  ): Promise<Group> {
    return this.commands.execute(new AddMembers(caller, id, players));
  }
}
