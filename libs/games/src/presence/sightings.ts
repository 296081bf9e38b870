import type { Sighting } from './presence-rows.js';

/** So soon after one that is stored, a sighting changes no answer, and can wait for the next batch. */
const CAN_WAIT_MS = 8000;

interface Visitor {
  readonly playerId: string;
  seenAt: number;
  /** The last sighting that was stored. */
  savedAt: number;
  /** When the last game began in which a sighting of them may decide a no-show. */
  expectedFrom: number;
  streams: number;
}

/** Whom this node has seen lately, and which of that is still to be stored. */
export class Sightings {
  private readonly visitors = new Map<string, Visitor>();
  private readonly unsaved = new Set<Visitor>();
  /** When each was forgotten. A request of theirs may still have been under way, such as the one that erased them. */
  private readonly forgotten = new Map<string, number>();

  constructor(
    private readonly now: () => number,
    /** Called when there is a sighting that other nodes must hear of at once. */
    private readonly onUrgent: () => void,
  ) {}

  see(playerId: string): void {
    if (this.forgotten.has(playerId)) return;
    const visitor = this.visitor(playerId);
    visitor.seenAt = this.now();
    this.unsaved.add(visitor);
    if (isUrgent(visitor)) this.onUrgent();
  }

  /** They count as seen until the result is called, which must be once. */
  hold(playerId: string): () => void {
    const visitor = this.visitor(playerId);
    visitor.streams++;
    this.see(playerId);
    return () => {
      visitor.streams--;
      if (this.visitors.get(playerId) === visitor) this.see(playerId);
    };
  }

  /** Their first sighting from this time on, which may have been made already, is urgent. */
  expect(playerId: string, from: number): void {
    const visitor = this.visitors.get(playerId);
    if (!visitor) return;
    visitor.expectedFrom = Math.max(visitor.expectedFrom, from);
    if (visitor.streams > 0) this.see(playerId);
    else if (isUrgent(visitor)) this.onUrgent();
  }

  hasSince(playerId: string, since: number): boolean {
    const visitor = this.visitors.get(playerId);
    return visitor !== undefined && (visitor.streams > 0 || visitor.seenAt >= since);
  }

  holders(): string[] {
    return [...this.visitors.values()].filter(({ streams }) => streams > 0).map(({ playerId }) => playerId);
  }

  /** What `store` fails to store is kept for the next call. */
  async save(which: 'urgent' | 'all', store: (sightings: Sighting[]) => Promise<void>): Promise<void> {
    const visitors = [...this.unsaved].filter((visitor) => which === 'all' || isUrgent(visitor));
    if (visitors.length === 0) return;
    const sightings = visitors.map(({ playerId, seenAt }) => ({ playerId, seenAt }));
    for (const visitor of visitors) {
      this.unsaved.delete(visitor);
      visitor.savedAt = visitor.seenAt;
    }
    try {
      await store(sightings);
    } catch (error) {
      for (const visitor of visitors.filter((each) => this.visitors.get(each.playerId) === each)) {
        this.unsaved.add(visitor);
        visitor.savedAt = -Infinity;
      }
      throw error;
    }
  }

  forget(playerId: string): void {
    const visitor = this.visitors.get(playerId);
    if (visitor) this.unsaved.delete(visitor);
    this.visitors.delete(playerId);
    this.forgotten.set(playerId, this.now());
  }

  /** Keeps nobody whose next sighting would be urgent anyway, or who was timed by a clock that was ahead. */
  forgetIdle(): void {
    const isOld = (time: number): boolean => Math.abs(this.now() - time) > CAN_WAIT_MS;
    for (const [playerId, at] of this.forgotten) if (isOld(at)) this.forgotten.delete(playerId);
    for (const visitor of this.visitors.values())
      if (visitor.streams === 0 && !this.unsaved.has(visitor) && isOld(visitor.seenAt))
        this.visitors.delete(visitor.playerId);
  }

  private visitor(playerId: string): Visitor {
    const known = this.visitors.get(playerId);
    if (known) return known;

    const visitor = { playerId, seenAt: -Infinity, savedAt: -Infinity, expectedFrom: -Infinity, streams: 0 };
    this.visitors.set(playerId, visitor);
    return visitor;
  }
}

function isUrgent({ seenAt, savedAt, expectedFrom }: Visitor): boolean {
  return seenAt - savedAt > CAN_WAIT_MS || (savedAt < expectedFrom && seenAt >= expectedFrom);
}
