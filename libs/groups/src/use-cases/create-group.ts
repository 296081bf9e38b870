import { Body, Controller, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ApiSchema } from '@nestjs/swagger';
import { IsOptional } from 'class-validator';
import { v7 as uuidv7 } from 'uuid';
import type { Group } from '#contract';
import { CurrentCaller, Endpoint, Route } from '#http';
import { registrationOf } from '#players';
import type { Caller } from '#principal';
import { createGroup } from '../domain/group.js';
import { GroupNames } from '../group-names.js';
import { GroupRepository } from '../group.repository.js';
import { GroupNameBody, IsMemberList } from '../http/group.dto.js';
import { Members } from '../members.js';

@ApiSchema({ name: 'GroupRequest' })
class GroupBody extends GroupNameBody {
  @IsOptional() @IsMemberList(0) players?: string[];
}

export class CreateGroup extends Command<Group> {
  constructor(
    readonly caller: Caller,
    readonly request: GroupBody,
  ) {
    super();
  }
}

@CommandHandler(CreateGroup)
export class CreateGroupHandler implements ICommandHandler<CreateGroup> {
  constructor(
    private readonly groups: GroupRepository,
    private readonly names: GroupNames,
    private readonly members: Members,
  ) {}

  async execute({ caller, request: { name, players = [] } }: CreateGroup): Promise<Group> {
    const id = uuidv7();
    const { ids, refusal } = await this.members.named(players);

    // The name stays out of the fingerprint, from which it could be guessed. So a retry is told the stored one.
    const { state } = await this.names.claiming(id, name, (claim) =>
      this.groups.create(
        id,
        { ...caller, text: name, requiredEvents: ids.map(registrationOf) },
        { command: 'CreateGroup', players: ids },
        () => {
          if (refusal) throw refusal;
          return { events: createGroup(id, ids), rows: [claim()] };
        },
      ),
    );
    return this.members.viewOf(state, name);
  }
}

@Controller()
export class CreateGroupRoute extends Route {
  @Post('v1/admin/groups')
  @Endpoint({
    summary: 'Create a group',
    description: 'A retry is matched without the name.',
    access: 'organiser',
    isBatch: true,
    status: 201,
    reply: { description: 'The group.', schema: 'Group' },
    problems: ['name-taken', 'player-not-found', 'player-merged', 'too-large', 'idempotency-key-reused'],
  })
  createGroup(@CurrentCaller() caller: Caller, @Body() body: GroupBody): Promise<Group> {
    return this.commands.execute(new CreateGroup(caller, body));
  }
}
