import { Body, Controller, Param, Patch } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Group } from '#contract';
import { streamOf, textRow } from '#event-store';
import { CurrentCaller, Endpoint, Route } from '#http';
import type { Caller } from '#principal';
import { renameGroup } from '../domain/group.js';
import { GroupNames } from '../group-names.js';
import { GROUP, GroupRepository, readGroupId } from '../group.repository.js';
import { GroupNameBody } from '../http/group.dto.js';
import { Members } from '../members.js';

export class RenameGroup extends Command<Group> {
  constructor(
    readonly caller: Caller,
    readonly groupId: string,
    readonly name: string,
  ) {
    super();
  }
}

@CommandHandler(RenameGroup)
export class RenameGroupHandler implements ICommandHandler<RenameGroup> {
  constructor(
    private readonly groups: GroupRepository,
    private readonly names: GroupNames,
    private readonly members: Members,
  ) {}

  async execute({ caller, groupId, name }: RenameGroup): Promise<Group> {
    const id = readGroupId(groupId);
    const { state } = await this.names.claiming(id, name, async (claim) => {
      const [old] = await this.names.of([id]);
      return this.groups.execute(id, caller, { command: 'RenameGroup' }, (group) => {
        const events = renameGroup(group);
        // The name stays the text of the first event.
        return name === old
          ? []
          : { events, rows: [claim(), textRow({ stream: streamOf(GROUP, id), version: 1 }, name)] };
      });
    });
    return this.members.viewOf(state, name);
  }
}

@Controller()
export class RenameGroupRoute extends Route {
  @Patch('v1/admin/groups/:groupId')
  @Endpoint({
    summary: 'Rename a group',
    description: 'The old name is not kept.',
    access: 'organiser',
    reply: { description: 'The group. Its old name is not kept.', schema: 'Group' },
    problems: ['group-not-found', 'name-taken', 'too-large', 'idempotency-key-reused'],
  })
  renameGroup(
    @CurrentCaller() caller: Caller,
    @Param('groupId') id: string,
    @Body() { name }: GroupNameBody,
  ): Promise<Group> {
    return this.commands.execute(new RenameGroup(caller, id, name));
  }
}
