import { MAX_MEMBERS } from '#contract';
import type { Principal } from '#principal';

type Players = readonly string[];

export type GroupEvent =
  | { readonly type: 'GroupCreated'; readonly data: { readonly groupId: string; readonly players: Players } }
  | { readonly type: 'MembersAdded' | 'MembersRemoved'; readonly data: { readonly players: Players } }
  | { readonly type: 'GroupRenamed' | 'GroupDeleted'; readonly data: object };

export interface Group {
  readonly groupId: string;
  /** The accounts that were added. Their own streams say which have been merged or erased since. */
  readonly accounts: Players;
  readonly isDeleted: boolean;
}

export class GroupNotFound extends Error {
  readonly code = 'group-not-found';
  override readonly message = 'There is no group with that id. GET /v1/groups lists them.';
}

class GroupFull extends Error {
  readonly code = 'group-full';
  override readonly message = `A group has at most ${MAX_MEMBERS.toLocaleString('en')} members. Nobody was added.`;
}

export function evolve(group: Group | undefined, event: GroupEvent): Group {
  const before = group as Group;
  switch (event.type) {
    case 'GroupCreated':
      return { groupId: event.data.groupId, accounts: event.data.players, isDeleted: false };
    case 'MembersAdded':
      return { ...before, accounts: before.accounts.concat(event.data.players) };
    case 'MembersRemoved':
      return { ...before, accounts: without(before.accounts, event.data.players) };
    case 'GroupRenamed':
      return before;
    case 'GroupDeleted':
      return { ...before, isDeleted: true };
  }
}

export function createGroup(groupId: string, players: Players): GroupEvent[] {
  return [{ type: 'GroupCreated', data: { groupId, players: [...new Set(players)] } }];
}

export function renameGroup(group: Group | undefined): GroupEvent[] {
  requireStanding(group);
  return [{ type: 'GroupRenamed', data: {} }];
}

/** Erased accounts give up their places when those are needed. */
export function addMembers(group: Group | undefined, players: Players, erased: Players = []): GroupEvent[] {
  const { accounts } = requireStanding(group);
  const joining = without([...new Set(players)], accounts);
  if (joining.length === 0) return [];

  const added: GroupEvent = { type: 'MembersAdded', data: { players: joining } };
  if (accounts.length + joining.length <= MAX_MEMBERS) return [added];
  if (without(accounts, erased).length + joining.length > MAX_MEMBERS) throw new GroupFull();
  return [...removeMembers(group, erased), added];
}

export function removeMembers(group: Group | undefined, players: Players): GroupEvent[] {
  const accounts = new Set(requireStanding(group).accounts);
  const leaving = [...new Set(players)].filter((id) => accounts.has(id));
  return leaving.length > 0 ? [{ type: 'MembersRemoved', data: { players: leaving } }] : [];
}

export function deleteGroup(group: Group | undefined): GroupEvent[] {
  if (!group) throw new GroupNotFound();
  return group.isDeleted ? [] : [{ type: 'GroupDeleted', data: {} }];
}

export function decideAgain(
  id: string,
  group: Group | undefined,
  event: GroupEvent,
  by: Principal,
): GroupEvent[] {
  if (by.kind !== 'admin') return [];
  switch (event.type) {
    case 'GroupCreated':
      return group ? [] : createGroup(id, event.data.players);
    case 'MembersAdded':
      return addMembers(group, event.data.players);
    case 'MembersRemoved':
      return removeMembers(group, event.data.players);
    case 'GroupRenamed':
      return renameGroup(group);
    case 'GroupDeleted':
      return deleteGroup(group);
  }
}

function requireStanding(group: Group | undefined): Group {
  if (!group || group.isDeleted) throw new GroupNotFound();
  return group;
}

function without(players: Players, others: Players): string[] {
  const left = new Set(others);
  return players.filter((id) => !left.has(id));
}
