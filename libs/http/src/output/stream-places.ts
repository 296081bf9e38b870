import { principalOf } from '#principal';
import type { Requester } from '../sharing/requester.js';
import { RateLimited, Unavailable } from './refusals.js';

/** Streams that count against one limit. */
interface Share {
  readonly name: string;
  readonly limit: number;
  refusal(): Error;
}

/** A browser's tab opens a few. */
const LEAST_FOR_A_PLAYER = 10;

const isKey = ({ id }: Requester): boolean => id !== undefined && principalOf(id).kind === 'admin';

/** Decides who may have a stream, so that no address and no player can take them all. */
export class StreamPlaces {
  private taken = 0;
  private readonly takenByShare = new Map<string, number>();
  /** What ends each stream that a key may displace, oldest first. */
  private readonly displaceable = { anonymous: new Set<() => void>(), players: new Set<() => void>() };

  constructor(
    private readonly limit: number,
    private readonly hasShares: boolean,
  ) {}

  /** Returns what gives the place back, which may be called again. `end` is called if a key takes the place. */
  take(requester: Requester, end: () => void): () => void {
    const { anonymous, players } = this.displaceable;
    const shares = this.hasShares && !isKey(requester) ? this.sharesOf(requester) : [];
    const full = shares.find(({ name, limit }) => (this.takenByShare.get(name) ?? 0) >= limit);
    if (full) throw full.refusal();

    if (this.taken >= this.limit) {
      const [displace] = anonymous.size > 0 ? anonymous : players;
      if (!displace || !isKey(requester))
        throw new Unavailable('This node has as many streams open as it may.');
      displace();
    }

    const peers = isKey(requester) ? undefined : requester.id ? players : anonymous;
    let isHeld = true;
    const leave = (): void => {
      if (isHeld) this.count(shares, -1);
      isHeld = false;
      peers?.delete(giveUp);
    };
    function giveUp(): void {
      leave();
      end();
    }
    this.count(shares, 1);
    peers?.add(giveUp);
    return leave;
  }

  private count(shares: readonly Share[], change: number): void {
    this.taken += change;
    for (const { name } of shares) {
      const taken = (this.takenByShare.get(name) ?? 0) + change;
      if (taken > 0) this.takenByShare.set(name, taken);
      else this.takenByShare.delete(name);
    }
  }

  /** An address has one share for its spectators and one for its players, so that neither keeps the other out. */
  private sharesOf({ address, id }: Requester): Share[] {
    const ofAddress = Math.ceil(this.limit / 4);
    const ofPlayer = Math.min(ofAddress, Math.max(LEAST_FOR_A_PLAYER, Math.ceil(this.limit / 20)));
    const own = (name: string, limit: number, whose: string): Share => ({
      name,
      limit,
      refusal: () => new RateLimited(`${whose} as many streams open as this node allows (${limit}).`),
    });

    if (id)
      return [
        own(`player ${id}`, ofPlayer, 'You have'),
        own(`players at ${address}`, ofAddress, 'The players at your address have'),
      ];
    return [
      own(`anonymous at ${address}`, ofAddress, 'Callers with no token at your address have'),
      {
        name: 'anonymous',
        limit: Math.ceil(this.limit / 2),
        refusal: () => new Unavailable('This node has as many streams with no token open as it may.'),
      },
    ];
  }
}
