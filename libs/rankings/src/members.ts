import { accountsAt, type Timeline, type Timelines } from '#groups';
import type { History } from './fold/history.js';

interface Moment {
  /** Of a ranking that looks back. */
  readonly past?: number;
  /** The end of the period. */
  readonly to?: string;
}

interface Asked {
  readonly group?: string;
  readonly seasonGroup?: string;
  readonly to?: string;
}

/** The groups that narrow a figure: the request's, and its season's, which serves even once it is deleted. */
export async function groupsOf(
  { group, seasonGroup, to }: Asked,
  timelines: Timelines,
  { looksBack = false } = {},
): Promise<Timeline[]> {
  const groups = seasonGroup ? [await timelines.require(seasonGroup, { evenDeleted: true })] : [];
  if (group !== undefined)
    groups.push(await timelines.require(group, { evenDeleted: looksBack || group === seasonGroup, to }));
  return groups;
}

/** Those who are in all of these groups at the moment, or at the period's end if that is earlier. With no group, nobody is left out. */
export function membersOf(
  groups: readonly Timeline[],
  { history, position }: { history: History; position: number },
  { past, to }: Moment,
): ReadonlySet<string> | undefined {
  const [first, ...others] = groups.map((group) =>
    history.ownersOf(accountsAt(group, { position: past, before: to }), past ?? position),
  );
  return first && new Set([...first].filter((id) => others.every((other) => other.has(id))));
}
