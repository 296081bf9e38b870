import { RateLimited, Unavailable } from '../output/refusals.js';
import type { Requester } from './requester.js';

export interface QueueLimits {
  /** How many tasks may run: in all, for one address, and for one caller at an address. */
  readonly atOnce: { readonly node: number; readonly address: number; readonly caller: number };
  readonly maxWaiting: { readonly node: number; readonly caller: number };
  /** Once one of a caller's tasks has waited a quarter of this, the next are refused at once. */
  readonly maxWaitMs: number;
  /** After a task that took longer, a caller with more waiting rests as long as it took. So they cannot keep the node busy. */
  readonly restAfterMs?: number;
}

const LONGEST_REST_MS = 1000;

interface Waiter {
  readonly since: number;
  admit(): void;
  refuse(reason: Error): void;
}

/** An address, or a caller at one. */
class Party {
  running = 0;
  rests = 0;
  /** Oldest first. An address has those of all its callers. */
  readonly waiting = new Set<Waiter>();
  readonly members = new Map<string | undefined, Party>();

  constructor(
    public lastTurn = 0,
    readonly key?: string,
    readonly parent?: Party,
  ) {}

  /** A newcomer goes after those who have waited for a turn, and before whoever has just had one. */
  member(key: string | undefined): Party {
    const member = this.members.get(key) ?? new Party(this.lastTurn - 0.5, key, this);
    this.members.set(key, member);
    return member;
  }

  /** Changes this party and those above it, and forgets any that is left with nothing. */
  update(change: (party: Party) => unknown): void {
    change(this);
    if (this.running + this.waiting.size === 0) this.parent?.members.delete(this.key);
    this.parent?.update(change);
  }

  /** Of the members that wait and pass the test, the one with the least `measure`. */
  least(measure: (member: Party) => number, test?: (member: Party) => boolean): Party | undefined {
    let found: Party | undefined;
    for (const member of this.members.values())
      if (member.waiting.size > 0 && (!found || measure(member) < measure(found)) && (test?.(member) ?? true))
        found = member;
    return found;
  }
}

const byLastTurn = (party: Party): number => party.lastTurn;
const byMostWaiting = (party: Party): number => -party.waiting.size;

/**
 * Takes turns among addresses, and at each address among callers, of whom all with no token count as one. So a stranger
 * gains nothing by registering many players, and one pupil cannot hold up a school.
 */
export class FairQueue {
  private readonly node = new Party();

  constructor(private readonly limits: QueueLimits) {}

  /** The tasks that wait or run. */
  get length(): number {
    return this.node.waiting.size + this.node.running;
  }

  /** Whether another caller waits for a place that this one could give up. */
  keepsOthersWaiting({ address, id }: Requester): boolean {
    const { atOnce } = this.limits;
    const neighbours = this.node.members.get(address);
    const own = neighbours?.members.get(id)?.waiting.size ?? 0;
    const isInTheWay = (party: Party | undefined, limit: number): boolean =>
      party !== undefined && party.running >= limit && party.waiting.size > own;
    return isInTheWay(neighbours, atOnce.address) || isInTheWay(this.node, atOnce.node);
  }

  async run<Result>(requester: Requester, task: () => Promise<Result>): Promise<Result> {
    const leave = await this.enter(requester);
    try {
      return await task();
    } finally {
      leave();
    }
  }

  /** Resolves when their turn has come, with what ends it. Call that exactly once. */
  async enter({ address, id, gone }: Requester): Promise<() => void> {
    gone.throwIfAborted();
    const caller = this.node.member(address).member(id);
    const [oldest] = caller.waiting;
    if (caller.waiting.size >= this.limits.maxWaiting.caller)
      throw new RateLimited('Too many of your requests are waiting.');
    if (oldest && performance.now() - oldest.since > this.limits.maxWaitMs / 4)
      throw new Unavailable('Your earlier requests are still waiting.');

    await this.wait(caller, gone);
    const begunAt = performance.now();
    return () => {
      const tookMs = performance.now() - begunAt;
      if (tookMs > (this.limits.restAfterMs ?? Infinity) && caller.waiting.size > 0)
        this.rest(caller, tookMs);
      caller.update((party) => party.running--);
      this.admitWaiting();
    };
  }

  private rest(caller: Party, milliseconds: number): void {
    caller.rests++;
    setTimeout(
      () => {
        caller.rests--;
        this.admitWaiting();
      },
      Math.min(milliseconds, LONGEST_REST_MS),
    );
  }

  private wait(caller: Party, gone: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const stopWaiting = (): void => {
        clearTimeout(timer);
        gone.removeEventListener('abort', drop);
        caller.update((party) => party.waiting.delete(waiter));
      };
      const waiter: Waiter = {
        since: performance.now(),
        admit() {
          stopWaiting();
          resolve();
        },
        refuse(reason) {
          stopWaiting();
          reject(reason);
        },
      };
      const drop = (): void => waiter.refuse(gone.reason as Error);
      const timer = setTimeout(() => waiter.refuse(overloaded()), this.limits.maxWaitMs);
      gone.addEventListener('abort', drop);
      caller.update((party) => party.waiting.add(waiter));

      this.admitWaiting();
      if (this.node.waiting.size > this.limits.maxWaiting.node) this.shed();
    });
  }

  private admitWaiting(): void {
    for (let caller = this.next(); caller; caller = this.next()) {
      const turn = this.node.lastTurn + 1;
      caller.update((party) => {
        party.running++;
        party.lastTurn = turn;
      });
      const [oldest] = caller.waiting;
      oldest?.admit();
    }
  }

  /** The caller whose turn it is, if any may have one now. */
  private next(): Party | undefined {
    const { atOnce } = this.limits;
    if (this.node.running >= atOnce.node) return undefined;

    const nextAt = (address: Party): Party | undefined =>
      address.running < atOnce.address
        ? address.least(byLastTurn, ({ running, rests }) => running < atOnce.caller && rests === 0)
        : undefined;
    const address = this.node.least(byLastTurn, (member) => nextAt(member) !== undefined);
    return address && nextAt(address);
  }

  /** The longest line loses its newest, so that a newcomer always finds room. */
  private shed(): void {
    const longest = this.node.least(byMostWaiting)?.least(byMostWaiting);
    [...(longest?.waiting ?? [])].at(-1)?.refuse(overloaded());
  }
}

function overloaded(): Unavailable {
  return new Unavailable('This node is overloaded.');
}
