import type { Account, AdminClient, FourfoldClient, NameCheck, PlayerRef } from '#client';
import { allItems } from '#contract';
import { checkNames } from '../recording/players.js';
import type { Roster } from '../roster.js';

const PAGE = 500;

/** A group that a roster names, as it is now. */
export interface NamedGroup {
  /** Unless it is yet to be made. */
  readonly id?: string;
  readonly name: string;
  readonly members: readonly PlayerRef[];
}

/** What the club holds on a roster's lines. */
export interface RosterFacts {
  /** One for each name. A merged account's place is taken by its survivor. */
  readonly checks: readonly NameCheck[];
  /** By each spelling in the roster. Those that read the same share one. */
  readonly groups: ReadonlyMap<string, NamedGroup>;
}

export async function lookUpRoster(
  { names }: Roster,
  client: FourfoldClient,
  admin: AdminClient,
): Promise<RosterFacts> {
  if (names.length === 0) return { checks: [], groups: new Map() };
  const { items } = await admin.checkNames(
    names.map(({ name }) => name),
    names.map(({ reference }) => reference ?? null),
  );
  const checks: NameCheck[] = [];
  for (const { key, player, holder, nearHolders = [] } of items)
    checks.push({
      key,
      player: player && (await survivorOf(player, admin)),
      holder: holder && (await survivorOf(holder, admin)),
      nearHolders: await Promise.all(
        nearHolders.map(async (near) => ({ ...(await survivorOf(near, admin)), reference: near.reference })),
      ),
    });
  const spellings = new Set(names.flatMap(({ group }) => group ?? []));
  return { checks, groups: await groupsCalled([...spellings], client, admin) };
}

/** With the closed account's reference, if it has none of its own. */
async function survivorOf(account: Account, admin: AdminClient): Promise<Account> {
  if (!account.mergedInto) return account;
  return {
    reference: account.reference,
    ...(await survivorOf(await admin.player(account.mergedInto), admin)),
  };
}

async function groupsCalled(
  spellings: readonly string[],
  client: FourfoldClient,
  admin: AdminClient,
): Promise<Map<string, NamedGroup>> {
  const named = new Map<string, NamedGroup>();
  if (spellings.length === 0) return named;

  const standing = await allItems((cursor) => client.groups({ limit: PAGE, cursor }));
  const all = [...spellings, ...standing.map(({ name }) => name)];
  // Groups' names clash as players' do. The service gives no key for one that is too long for a player.
  const checks = await checkNames(admin, all);
  const keys = new Map(
    all.map((name, index) => [name, checks[index]?.key ?? name.normalize('NFKC').toLowerCase()]),
  );

  const byKey = new Map<string | undefined, NamedGroup>();
  for (const spelling of spellings) {
    const key = keys.get(spelling);
    const { id, name = spelling } = standing.find((group) => keys.get(group.name) === key) ?? {};
    const group = byKey.get(key) ?? {
      id,
      name,
      members: id ? await allItems((cursor) => client.groupMembers(id, { limit: PAGE, cursor })) : [],
    };
    byKey.set(key, group);
    named.set(spelling, group);
  }
  return named;
}
