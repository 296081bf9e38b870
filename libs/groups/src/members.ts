import { Injectable } from '@nestjs/common';
import type { Group as GroupView } from '#contract';
import { PlayerDirectory, PlayerNotFound } from '#players';
import type { Group } from './domain/group.js';
import { accountsAt } from './domain/timeline.js';
import { GroupNames } from './group-names.js';
import { Timelines } from './timelines.js';

interface Named {
  readonly ids: string[];
  /** It is for the decision to throw, so that a retry is still answered. */
  readonly refusal?: Error;
}

/** Turns a group's accounts into its members: an erased account is none, and a merged one stands for its survivor. */
@Injectable()
export class Members {
  constructor(
    private readonly timelines: Timelines,
    private readonly names: GroupNames,
    private readonly players: PlayerDirectory,
  ) {}

  /** Today's, or those at the end of a period, in the order in which they registered. */
  async of(groupId: string, to?: string): Promise<string[]> {
    const timeline = await this.timelines.require(groupId, { to });
    const [members = []] = await this.among([accountsAt(timeline, { before: to })]);
    return members.sort();
  }

  /** For each list of accounts. */
  async among(lists: readonly (readonly string[])[]): Promise<string[][]> {
    const closed = await this.players.survivorsOfClosed([...new Set(lists.flat())]);
    return lists.map((accounts) => [
      ...new Set(accounts.flatMap((id) => (closed.has(id) ? (closed.get(id) ?? []) : id))),
    ]);
  }

  /** `name` is for a retry that comes after the group's deletion. */
  async viewOf({ groupId: id, accounts }: Group, name = ''): Promise<GroupView> {
    const [[stored], [members = []]] = await Promise.all([this.names.of([id]), this.among([accounts])]);
    return { id, name: stored ?? name, members: members.length };
  }

  /** The players whom a request would make members. */
  async named(idsOrNames: readonly string[]): Promise<Named> {
    const found = (await this.players.findAll(idsOrNames)).map(({ player }) => player);
    const unknown = found.findIndex((player) => !player?.name);
    return {
      ids: found.map((player) => player?.id ?? ''),
      refusal:
        unknown >= 0
          ? new PlayerNotFound(`Player ${unknown + 1} of the list is not known here. Check the spelling.`)
          : await this.players.refusalIfMerged(found.find((player) => player?.mergedInto)),
    };
  }
}
