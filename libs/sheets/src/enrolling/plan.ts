import type { AdminClient, PlayerRef } from '#client';
import { type Fault, quoted } from '../faults.js';
import type { Roster } from '../roster.js';
import type { NamedGroup, RosterFacts } from './look-up.js';
import { type Pupil, pupilsIn } from './pupils.js';

export interface GroupChange {
  /** Unless it is yet to be made. */
  readonly id?: string;
  readonly name: string;
  readonly joining: readonly Pupil[];
  readonly leaving: readonly PlayerRef[];
  readonly staying: number;
}

/** What is left to do until the club is as the roster says. So after a failure, plan again. */
export interface RosterPlan {
  readonly newcomers: readonly Pupil[];
  readonly known: readonly Pupil[];
  /** For those who are known by name, and have none. */
  readonly references: readonly { readonly playerId: string; readonly reference: string }[];
  readonly groups: readonly GroupChange[];
  readonly changesAnything: boolean;
  /** With any of these, it must not be carried out. */
  readonly faults: readonly Fault[];
  /** Each is a name that the plan takes for the same person. Somebody must agree to that first. */
  readonly doubts: readonly Fault[];
}

interface Options {
  readonly areBots?: boolean;
  /** The players whom an attempt that was cut short has enrolled. Their names are not in doubt. */
  readonly justEnrolled?: ReadonlySet<string>;
}

export function planRoster(
  roster: Roster,
  facts: RosterFacts,
  { areBots = false, justEnrolled }: Options = {},
): RosterPlan {
  const { pupils, faults, doubts } = pupilsIn(roster.names, facts, areBots);
  const newcomers = pupils.filter(({ player }) => !player);
  const references = pupils.flatMap(({ player, isByName, reference }) =>
    player && isByName && reference ? { playerId: player.id, reference } : [],
  );
  const groups = [...new Set(facts.groups.values())].map((group) => changeTo(group, pupils));
  const changesAnything =
    newcomers.length + references.length > 0 ||
    groups.some(({ joining, leaving }) => joining.length + leaving.length > 0);
  const namesakes = pupils
    .filter(({ player, isByName }) => isByName && !justEnrolled?.has(player?.id ?? ''))
    .map((pupil) => ({
      line: pupil.line,
      message: `${enrolledText(pupil)} No reference says that it is the same person.`,
    }));

  return {
    newcomers,
    known: pupils.filter(({ player }) => player),
    references,
    groups,
    changesAnything,
    faults: [...roster.faults, ...faults],
    doubts: changesAnything ? [...namesakes, ...doubts] : [],
  };
}

function changeTo(group: NamedGroup, pupils: readonly Pupil[]): GroupChange {
  const listed = pupils.filter(({ groups }) => groups.has(group));
  const [wanted, members] = [
    new Set(listed.map(({ player }) => player?.id)),
    new Set(group.members.map(({ id }) => id)),
  ];
  const joining = listed.filter(({ player }) => !player || !members.has(player.id));
  const leaving = group.members.filter(({ id }) => !wanted.has(id));
  return { id: group.id, name: group.name, joining, leaving, staying: listed.length - joining.length };
}

export function enrolledText({ name, player }: Pupil): string {
  return `${quoted(name)} is enrolled already${player?.name === name ? '' : `, as ${quoted(player?.name ?? '')}`}.`;
}

/** All of a plan but its enrolling, which comes first, and whose cards each program keeps in its own way. `newIds` are its newcomers'. */
export async function carryOut(
  plan: RosterPlan,
  newIds: readonly string[],
  admin: AdminClient,
): Promise<void> {
  const idOf = (pupil: Pupil): string => pupil.player?.id ?? newIds[plan.newcomers.indexOf(pupil)] ?? '';

  for (const { playerId, reference } of plan.references) await admin.setReference(playerId, reference);
  for (const { id, name, joining, leaving } of plan.groups) {
    if (!id) {
      await admin.createGroup({ name, players: joining.map(idOf) });
      continue;
    }
    for (const member of leaving) await admin.removeMember(id, member.id);
    if (joining.length > 0) await admin.addMembers(id, joining.map(idOf));
  }
}
