import type { PlayerStatus } from '#contract';

/** What a name, a token or an identity became is kept beside the log. */
export type PlayerEvent =
  | { readonly type: PlainType; readonly data: { readonly playerId: string } }
  | { readonly type: 'TokenEnded'; readonly data: { readonly playerId: string; readonly tokenId: number } };

type PlainType =
  | 'PlayerRegistered'
  | 'PlayerRenamed'
  | 'TokenReplaced'
  | 'TokenAdded'
  | 'IdentityLinked'
  | 'IdentityUnlinked'
  | 'PlayerSuspended'
  | 'PlayerReinstated'
  | 'PlayerErased';

/** A token's id is the version of the event that issued it. */
export interface Account {
  readonly id: string;
  readonly status: PlayerStatus;
  /** Ever, and not only now. */
  readonly hasDeparted: boolean;
  /** When they got the name that they have, or lost their last. */
  readonly namedAt: string;
  /** The token from registering or replacing, whose hash is in the `players` table. */
  readonly mainToken: number | null;
  /** Those from signing in, oldest first. Their hashes are credentials. */
  readonly addedTokens: readonly number[];
  /** The version at which they were linked to the identity that they have. */
  readonly linkVersion: number | null;
}

export const STATUS_AFTER: Partial<Record<PlayerEvent['type'], PlayerStatus>> = {
  PlayerRegistered: 'active',
  PlayerSuspended: 'suspended',
  PlayerReinstated: 'active',
  PlayerErased: 'erased',
};

const NO_CREDENTIALS = { mainToken: null, addedTokens: [], linkVersion: null };

export function evolve(
  account: Account | undefined,
  event: PlayerEvent & { version: number; at: string },
): Account {
  const { type, data, version, at } = event;
  if (!account)
    return {
      id: data.playerId,
      status: 'active',
      hasDeparted: false,
      namedAt: at,
      ...NO_CREDENTIALS,
      mainToken: version,
    };

  switch (type) {
    case 'PlayerRenamed':
      return { ...account, namedAt: at };
    case 'TokenReplaced':
      return { ...account, mainToken: version, addedTokens: [] };
    case 'TokenAdded':
      return { ...account, addedTokens: [...account.addedTokens, version] };
    case 'TokenEnded':
      return data.tokenId === account.mainToken
        ? { ...account, mainToken: null }
        : { ...account, addedTokens: account.addedTokens.filter((id) => id !== data.tokenId) };
    case 'IdentityLinked':
      return { ...account, linkVersion: version };
    case 'IdentityUnlinked':
      return { ...account, linkVersion: null };
    case 'PlayerSuspended':
      return { ...account, status: 'suspended', hasDeparted: true };
    case 'PlayerReinstated':
      return { ...account, status: 'active' };
    case 'PlayerErased':
      return { ...account, status: 'erased', hasDeparted: true, namedAt: at, ...NO_CREDENTIALS };
    case 'PlayerRegistered':
    default:
      throw new Error(`A registered player cannot fold ${type} (version ${version}).`);
  }
}

export function tokensOf({ mainToken, addedTokens }: Account): number[] {
  return [...(mainToken === null ? [] : [mainToken]), ...addedTokens];
}

export function eventOf(type: PlainType, { id }: Pick<Account, 'id'>): PlayerEvent {
  return { type, data: { playerId: id } };
}
