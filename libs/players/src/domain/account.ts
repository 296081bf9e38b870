import type { PlayerStatus, SignInWay } from '#contract';
import type { Principal } from '#principal';

/** What a name, a reference, a token, a card or an identity became is kept beside the log. */
export type PlayerEvent =
  | { readonly type: 'PlayerRegistered'; readonly data: { readonly playerId: string; readonly bot?: true } }
  | { readonly type: PlainType; readonly data: { readonly playerId: string } }
  | { readonly type: GrantType; readonly data: { readonly playerId: string; readonly byToken?: number } }
  | {
      readonly type: 'TokenAdded';
      readonly data: { readonly playerId: string; readonly via: SignInWay; readonly shared: boolean };
    }
  | { readonly type: 'TokenEnded'; readonly data: { readonly playerId: string; readonly tokenId: number } }
  | { readonly type: 'PlayerMerged'; readonly data: { readonly playerId: string; readonly into: string } }
  | {
      /** The other side of `PlayerMerged` and of `PlayerUnmerged`, in the same append. */
      readonly type: 'MergeReceived' | 'MergeUndone';
      readonly data: { readonly playerId: string; readonly from: string };
    };

/** Each gives a new way in. `byToken` is the token that asked for it, unless that was the main one. */
type GrantType = 'TokenReplaced' | 'CardIssued' | 'IdentityLinked';

type PlainType =
  | 'PlayerRenamed'
  | 'ReferenceChanged'
  | 'CardEnded'
  | 'LinkEnded'
  | 'IdentityUnlinked'
  | 'PlayerSuspended'
  | 'PlayerReinstated'
  | 'PlayerUnmerged'
  | 'PlayerErased';

/** A token's id is the version of the event that issued it. */
export interface Account {
  readonly id: string;
  readonly status: PlayerStatus;
  /** For good. */
  readonly bot?: true;
  /** Ever, and not only now. */
  readonly hasDeparted: boolean;
  /** When they got the name that they have, or lost their last. */
  readonly namedAt: string;
  /** The token from registering or replacing, whose hash is in the `players` table. */
  readonly mainToken: number | null;
  /** Those from signing in, oldest first. Their hashes are credentials. */
  readonly addedTokens: readonly number[];
  /** Those of them that are on a device which others use. */
  readonly sharedTokens: readonly number[];
  /** The version at which their code and link were issued, and whether the link is still unused. */
  readonly card: { readonly version: number; readonly hasLink: boolean } | null;
  /** The version at which they were linked to the identity that they have. */
  readonly linkVersion: number | null;
  /** While it has one, the account is closed. It keeps its status and its credentials, for the day when that is undone. */
  readonly mergedInto?: string;
  /** The accounts that are merged straight into this one. */
  readonly mergedFrom?: readonly string[];
}

export const STATUS_AFTER: Partial<Record<PlayerEvent['type'], PlayerStatus>> = {
  PlayerRegistered: 'active',
  PlayerSuspended: 'suspended',
  PlayerReinstated: 'active',
  PlayerErased: 'erased',
};

const NONE_ADDED = { addedTokens: [], sharedTokens: [], card: null };
const NO_CREDENTIALS = { ...NONE_ADDED, mainToken: null, linkVersion: null };

export function evolve(
  account: Account | undefined,
  event: PlayerEvent & { version: number; at: string },
): Account {
  const { type, data, version, at } = event;
  if (!account)
    return {
      id: data.playerId,
      status: 'active',
      ...('bot' in data && { bot: data.bot }),
      hasDeparted: false,
      namedAt: at,
      ...NO_CREDENTIALS,
      mainToken: version,
    };

  switch (type) {
    case 'PlayerRenamed':
      return { ...account, namedAt: at };
    case 'ReferenceChanged':
      return account;
    case 'TokenReplaced':
      return { ...account, ...NONE_ADDED, mainToken: version };
    case 'TokenAdded':
      return {
        ...account,
        addedTokens: [...account.addedTokens, version],
        sharedTokens: data.shared ? [...account.sharedTokens, version] : account.sharedTokens,
      };
    case 'TokenEnded':
      return data.tokenId === account.mainToken
        ? { ...account, mainToken: null }
        : {
            ...account,
            addedTokens: account.addedTokens.filter((id) => id !== data.tokenId),
            sharedTokens: account.sharedTokens.filter((id) => id !== data.tokenId),
          };
    case 'CardIssued':
      return { ...account, card: { version, hasLink: true } };
    case 'LinkEnded':
      return { ...account, card: account.card && { ...account.card, hasLink: false } };
    case 'CardEnded':
      return { ...account, card: null };
    case 'IdentityLinked':
      return { ...account, linkVersion: version };
    case 'IdentityUnlinked':
      return { ...account, linkVersion: null };
    case 'PlayerSuspended':
      return { ...account, status: 'suspended', hasDeparted: true };
    case 'PlayerReinstated':
      return { ...account, status: 'active' };
    case 'PlayerMerged':
      return { ...account, mergedInto: data.into, hasDeparted: true };
    case 'PlayerUnmerged':
      return { ...account, mergedInto: undefined };
    case 'MergeReceived':
      return { ...account, mergedFrom: [...(account.mergedFrom ?? []), data.from] };
    case 'MergeUndone':
      return { ...account, mergedFrom: account.mergedFrom?.filter((id) => id !== data.from) };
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

export function grant(type: GrantType, { id }: Pick<Account, 'id'>, by?: Principal): PlayerEvent {
  const byToken = by?.kind === 'player' ? by.tokenId : undefined;
  return { type, data: { playerId: id, ...(byToken && { byToken }) } };
}
