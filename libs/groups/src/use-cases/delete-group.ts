import { Controller, Delete, Param } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { streamOf, Texts } from '#event-store';
import { CurrentCaller, Endpoint, Route } from '#http';
import type { Caller } from '#principal';
import { deleteGroup } from '../domain/group.js';
import { GROUP, GroupRepository, readGroupId } from '../group.repository.js';

export class DeleteGroup extends Command<void> {
  constructor(
    readonly caller: Caller,
    readonly groupId: string,
  ) {
    super();
  }
}

@CommandHandler(DeleteGroup)
export class DeleteGroupHandler implements ICommandHandler<DeleteGroup> {
  constructor(
    private readonly groups: GroupRepository,
    private readonly texts: Texts,
  ) {}

  async execute({ caller, groupId }: DeleteGroup): Promise<void> {
    const id = readGroupId(groupId);
    await this.groups.execute(id, caller, { command: 'DeleteGroup' }, (group) => ({
      events: deleteGroup(group),
      rows: [this.texts.erase(streamOf(GROUP, id))],
    }));
  }
}

@Controller()
export class DeleteGroupRoute extends Route {
  @Delete('v1/admin/groups/:groupId')
  @Endpoint({
    summary: 'Delete a group, and erase its name',
    description:
      'It keeps its last members, and still serves its seasons, `asOf`, `position` and periods that have ended.',
    access: 'organiser',
    status: 204,
    reply: { description: 'It is gone. Past rankings and its seasons keep their members.' },
    problems: ['group-not-found', 'idempotency-key-reused'],
  })
  deleteGroup(@CurrentCaller() caller: Caller, @Param('groupId') id: string): Promise<void> {
    return this.commands.execute(new DeleteGroup(caller, id));
  }
}
