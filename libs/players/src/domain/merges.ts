import { type Principal, Suspended } from '#principal';
import { type Account, eventOf, type PlayerEvent } from './account.js';
import { erase } from './decisions.js';
import { requireUnerased, requireUnmerged } from './preconditions.js';
import { MergeIntoItself, MergeOfBotAndPerson, PlayerNotFound } from './refusals.js';

/** Gives the other accounts that a decision needs. */
export type Accounts = (id: string) => Account;

/** Each event belongs in the stream of its `playerId`. The account's own come first. */
export type JointDecision = (account: Account, by: Principal, accounts: Accounts) => PlayerEvent[];

/** Both accounts must be open, and both streams get an event. So of two merges that would close a cycle, one is decided again. */
export function merge(account: Account, into: Account): PlayerEvent[] {
  if (account.id === into.id) throw new MergeIntoItself();
  requireUnerased(account);
  if (into.status === 'erased') throw new PlayerNotFound('The account to merge into has been erased.');
  if (account.bot !== into.bot) throw new MergeOfBotAndPerson();
  if (account.mergedInto === into.id) return [];
  requireUnmerged(account);
  requireUnmerged(into);
  if (account.status === 'suspended' && into.status !== 'suspended')
    throw new Suspended(
      'This account is suspended, and the other is not. Suspend the other too, or reinstate this one.',
    );

  return [
    { type: 'PlayerMerged', data: { playerId: account.id, into: into.id } },
    { type: 'MergeReceived', data: { playerId: into.id, from: account.id } },
  ];
}

export function unmerge(account: Account): PlayerEvent[] {
  requireUnerased(account);
  if (!account.mergedInto) return [];
  return [
    eventOf('PlayerUnmerged', account),
    { type: 'MergeUndone', data: { playerId: account.mergedInto, from: account.id } },
  ];
}

/** Erases every account that merges have joined to this one, since they are one person's. */
export const erasePerson: JointDecision = (account, by, accounts) => {
  if (erase(account, by).length === 0) return [];
  const ids = new Set([account.id]);
  for (const id of ids)
    for (const other of joinedTo(id === account.id ? account : accounts(id))) ids.add(other);
  return [...ids].map((id) => eventOf('PlayerErased', { id }));
};

export function joinedTo({ mergedInto, mergedFrom = [] }: Account): string[] {
  return [...(mergedInto ? [mergedInto] : []), ...mergedFrom];
}

/** These accounts, and all that merges have joined to them. */
export async function loadJoined<Loaded extends { readonly state: Account | undefined }>(
  ids: readonly string[],
  load: (id: string) => Promise<Loaded>,
): Promise<Map<string, Loaded>> {
  const [wanted, loaded] = [new Set(ids), new Map<string, Loaded>()];
  for (const id of wanted) {
    const found = await load(id);
    loaded.set(id, found);
    for (const other of found.state ? joinedTo(found.state) : []) wanted.add(other);
  }
  return loaded;
}
