import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Membership } from '#contract';
import { staysOf } from '../domain/timeline.js';
import { GroupNames } from '../group-names.js';
import { Timelines } from '../timelines.js';

/** Each time that one of a person's accounts has been in a group. */
export class ListMemberships extends Query<Membership[]> {
  constructor(readonly accounts: readonly string[]) {
    super();
  }
}

@QueryHandler(ListMemberships)
export class ListMembershipsHandler implements IQueryHandler<ListMemberships> {
  constructor(
    private readonly timelines: Timelines,
    private readonly names: GroupNames,
  ) {}

  async execute({ accounts }: ListMemberships): Promise<Membership[]> {
    const stays = [...(await this.timelines.all())].flatMap(([id, timeline]) =>
      accounts.flatMap((account) => staysOf(timeline, account)).map((stay) => ({ id, ...stay })),
    );
    const names = await this.names.of(stays.map(({ id }) => id));
    return stays.map(({ id, ...stay }, index) => ({ id, name: names[index] ?? null, ...stay }));
  }
}
