import { Injectable } from '@nestjs/common';
import { readId } from '#contract';
import { type Aggregate, EventStore, Repository } from '#event-store';
import { PLAYER } from '#players';
import { decideAgain, evolve, type Group, type GroupEvent, GroupNotFound } from './domain/group.js';

/** Its name is the text of its first event. */
export const GROUP: Aggregate<Group, GroupEvent> = {
  category: 'group',
  schemas: { GroupCreated: {}, GroupRenamed: {}, MembersAdded: {}, MembersRemoved: {}, GroupDeleted: {} },
  evolve,

  async decideAgain(group, event, { id, by, stateOf }) {
    for (const player of 'players' in event.data ? event.data.players : []) {
      if (!(await stateOf(PLAYER, player))) throw new Error(`Player ${player} is not registered.`);
    }
    return decideAgain(id, group, event, by);
  },
};

@Injectable()
export class GroupRepository extends Repository<Group, GroupEvent> {
  constructor(store: EventStore) {
    super(GROUP, store);
  }
}

export function readGroupId(text: string): string {
  const id = readId(text);
  if (!id) throw new GroupNotFound();
  return id;
}
