import type { PlayerStatus } from '#contract';

/** What a name or a token became is in the `players` table alone. */
export interface PlayerEvent {
  readonly type:
    | 'PlayerRegistered'
    | 'PlayerRenamed'
    | 'TokenReplaced'
    | 'PlayerSuspended'
    | 'PlayerReinstated'
    | 'PlayerErased';
  readonly data: { readonly playerId: string };
}

export interface Account {
  readonly id: string;
  readonly status: PlayerStatus;
  /** Ever, and not only now. */
  readonly hasDeparted: boolean;
  /** When they got the name that they have, or lost their last. */
  readonly namedAt: string;
  /** The version at which they got the token that they have, or lost their last. */
  readonly tokenVersion: number;
}

export const STATUS_AFTER: Partial<Record<PlayerEvent['type'], PlayerStatus>> = {
  PlayerRegistered: 'active',
  PlayerSuspended: 'suspended',
  PlayerReinstated: 'active',
  PlayerErased: 'erased',
};

export function evolve(
  account: Account | undefined,
  { type, data, version, at }: PlayerEvent & { version: number; at: string },
): Account {
  if (!account)
    return { id: data.playerId, status: 'active', hasDeparted: false, tokenVersion: version, namedAt: at };

  switch (type) {
    case 'PlayerRenamed':
      return { ...account, namedAt: at };
    case 'TokenReplaced':
      return { ...account, tokenVersion: version };
    case 'PlayerSuspended':
      return { ...account, status: 'suspended', hasDeparted: true };
    case 'PlayerReinstated':
      return { ...account, status: 'active' };
    case 'PlayerErased':
      return { ...account, status: 'erased', hasDeparted: true, tokenVersion: version, namedAt: at };
    case 'PlayerRegistered':
    default:
      throw new Error(`A registered player cannot fold ${type} (version ${version}).`);
  }
}
