import type { GroupEvent } from './group.js';

type Step = GroupEvent & { readonly position: number; readonly at: string };

/** A group's events, each with its place in the log. The first made it. */
export type Timeline = readonly Step[];

/** Up to a position, and before an ISO time. With neither, it is now. */
interface Moment {
  readonly position?: number;
  readonly before?: string;
}

interface Stay {
  readonly joinedAt: string;
  readonly leftAt: string | null;
}

export function until(timeline: Timeline, { position = Infinity, before }: Moment): Timeline {
  return timeline.filter((step) => step.position <= position && (!before || step.at < before));
}

export function stands(timeline: Timeline): boolean {
  return timeline.length > 0 && timeline.at(-1)?.type !== 'GroupDeleted';
}

/** Before it was made, a group has the first members that it was given. Once deleted, it keeps its last. */
export function accountsAt(timeline: Timeline, moment: Moment = {}): string[] {
  const steps = until(timeline, moment);
  if (steps.length === 0) {
    // Members who came after the position must not change what it gave before they did.
    const known = until(timeline, { position: moment.position });
    return [...((known.length > 0 ? known : timeline).map(joinersOf).find(({ length }) => length > 0) ?? [])];
  }

  const accounts = new Set<string>();
  for (const step of steps) {
    for (const id of joinersOf(step)) accounts.add(id);
    for (const id of leaversOf(step)) accounts.delete(id);
  }
  return [...accounts];
}

/** Not while the position is before the group was made, and its first members are still to come. */
export function isSettled(timeline: Timeline, position: number | undefined): boolean {
  return until(timeline, { position }).length > 0 || timeline.some((step) => joinersOf(step).length > 0);
}

/** Oldest first. The group's deletion ends the last. */
export function staysOf(timeline: Timeline, account: string): Stay[] {
  const stays: { joinedAt: string; leftAt: string | null }[] = [];
  for (const step of timeline) {
    const last = stays.at(-1);
    if (joinersOf(step).includes(account)) stays.push({ joinedAt: step.at, leftAt: null });
    else if (last && (step.type === 'GroupDeleted' || leaversOf(step).includes(account)))
      last.leftAt ??= step.at;
  }
  return stays;
}

function joinersOf({ type, data }: GroupEvent): readonly string[] {
  return type === 'GroupCreated' || type === 'MembersAdded' ? data.players : [];
}

function leaversOf({ type, data }: GroupEvent): readonly string[] {
  return type === 'MembersRemoved' ? data.players : [];
}
