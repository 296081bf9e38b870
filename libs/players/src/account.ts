import type { PlayerStatus } from '#contract';
import { PlayerNotFound, Suspended } from './refusals.js';

export const PLAYER_CATEGORY = 'player';

/** Each has `{playerId}` as its data. What a name or a token became is in the `players` table alone. */
type PlayerEventType =
  | 'PlayerRegistered'
  | 'PlayerRenamed'
  | 'TokenReplaced'
  | 'PlayerSuspended'
  | 'PlayerReinstated'
  | 'PlayerErased';

export const STATUS_AFTER: Partial<Record<string, PlayerStatus>> = {
  PlayerRegistered: 'active',
  PlayerSuspended: 'suspended',
  PlayerReinstated: 'active',
  PlayerErased: 'erased',
};

interface Situation {
  readonly status: PlayerStatus;
  /** Otherwise by an admin. */
  readonly byOwner: boolean;
}

/** `null` if there is nothing to do. */
export type Decision = (situation: Situation) => PlayerEventType | null;

export const rename: Decision = (situation) => {
  requireUnerased(situation);
  requireFree(situation);
  return 'PlayerRenamed';
};

export const replaceToken: Decision = (situation) => {
  requireUnerased(situation);
  return 'TokenReplaced';
};

export const suspend: Decision = (situation) => {
  requireUnerased(situation);
  return situation.status === 'suspended' ? null : 'PlayerSuspended';
};

export const reinstate: Decision = (situation) => {
  requireUnerased(situation);
  return situation.status === 'suspended' ? 'PlayerReinstated' : null;
};

export const erase: Decision = (situation) => {
  requireFree(situation);
  return situation.status === 'erased' ? null : 'PlayerErased';
};

/** Whether a command could have given this event. There is no status before the first. */
export function isLegal(type: string, status: PlayerStatus | undefined, byOwner: boolean): boolean {
  if (status === undefined) return type === 'PlayerRegistered';

  return [rename, replaceToken, erase, ...(byOwner ? [] : [suspend, reinstate])].some((decide) => {
    try {
      return decide({ status, byOwner }) === type;
    } catch {
      return false;
    }
  });
}

export function requireInvitable(status: PlayerStatus): void {
  if (status === 'erased') throw new PlayerNotFound();
  if (status === 'suspended') throw new Suspended('That player is suspended. Invite another.');
}

export function streamOf(playerId: string): string {
  return `${PLAYER_CATEGORY}-${playerId}`;
}

/** A newcomer is no change: nothing can have been known of them. */
export function playersChangedBy(events: readonly { stream: string; version: number }[]): string[] {
  const prefix = streamOf('');
  return events
    .filter(({ stream, version }) => stream.startsWith(prefix) && version > 1)
    .map(({ stream }) => stream.slice(prefix.length));
}

function requireUnerased({ status }: Situation): void {
  if (status === 'erased') throw new PlayerNotFound();
}

/** A suspended player may not slip away under another name, or none. */
function requireFree({ status, byOwner }: Situation): void {
  if (byOwner && status === 'suspended') throw new Suspended();
}
