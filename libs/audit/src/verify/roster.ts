import { ADMIN, type PlayerStatus } from '#contract';
import type { StoredEvent } from '#event-store';
import { isLegal, PLAYER_CATEGORY, STATUS_AFTER } from '#players';
import { requireNext } from './require-next.js';

interface Member {
  readonly version: number;
  readonly at: string;
  readonly status: PlayerStatus | undefined;
  readonly hasDeparted: boolean;
}

/** The players, as the log has told of them so far. Each method throws the sentence for a fault. */
export class Roster {
  private readonly members = new Map<unknown, Member>();

  play(event: StoredEvent): void {
    const { stream, version, at, type, actor } = event;
    const { playerId } = Object(event.data) as { playerId?: unknown };
    if (typeof playerId !== 'string' || stream !== `${PLAYER_CATEGORY}-${playerId}`)
      throw new Error('It is not in its player’s stream.');

    const before = this.members.get(playerId);
    requireNext(before, event);
    if ((actor !== playerId && actor !== ADMIN) || !isLegal(type, before?.status, actor === playerId)) {
      throw new Error(`No command by ${String(actor)} gives that event here.`);
    }
    const status = STATUS_AFTER[type] ?? before?.status;
    this.members.set(playerId, {
      version,
      at,
      status,
      hasDeparted: before?.hasDeparted === true || status !== 'active',
    });
  }

  requireRegistered(playerId: string): void {
    if (!this.members.has(playerId)) throw new Error(`Player ${playerId} is not registered.`);
  }

  /** Ever, and not now: a forfeit can cross with a reinstatement. */
  requireDeparted(playerId: string | null): void {
    if (!this.members.get(playerId)?.hasDeparted)
      throw new Error(`Player ${String(playerId)} was never suspended or erased.`);
  }
}
