import { type Account, type NameCheck, referenceKey } from '#contract';
import { type Fault, quoted } from '../faults.js';
import { notAName, type RosterName } from '../names.js';
import type { NamedGroup, RosterFacts } from './look-up.js';

/** A person whom a roster lists, on one line or more. */
export interface Pupil {
  /** Their first. */
  readonly line: number;
  readonly name: string;
  readonly key: string;
  readonly reference?: string;
  /** Unless they are new. */
  readonly player?: Account;
  /** Their name is all that says who they are. */
  readonly isByName: boolean;
  readonly groups: Set<NamedGroup | undefined>;
}

interface Pupils {
  readonly pupils: readonly Pupil[];
  readonly faults: readonly Fault[];
  /** Lines that are taken for an earlier line's pupil by their name alone. */
  readonly doubts: readonly Fault[];
}

export function pupilsIn(entries: readonly RosterName[], facts: RosterFacts, areBots: boolean): Pupils {
  const [pupils, faults, doubts]: [Pupil[], Fault[], Fault[]] = [[], [], []];

  for (const [index, entry] of entries.entries()) {
    const { line, name, reference } = entry;
    const check = facts.checks[index];
    if (!check?.key) {
      faults.push({ line, message: notAName(name) });
      continue;
    }
    const group = facts.groups.get(entry.group ?? '');
    const player = check.holder ?? check.player ?? undefined;
    const isByName = !check.holder && player !== undefined;
    const pupil = { line, name, key: check.key, reference, player, isByName, groups: new Set([group]) };
    const earlier =
      pupils.find((other) => shareReference(other, pupil)) ??
      pupils.find((other) => shareAccount(other, pupil));

    const message =
      lostZeros(entry, check, facts.checks) ??
      (isByName ? notTheirs(entry, check, areBots) : crossed(entry, check, facts.checks)) ??
      (earlier && clash(earlier, pupil, group));
    if (message) faults.push({ line, message });
    else if (!earlier) pupils.push(pupil);
    else {
      earlier.groups.add(group);
      if (!reference)
        doubts.push({
          line,
          message: `${quoted(name)} is on line ${earlier.line} too, and no reference says that it is the same person.`,
        });
    }
  }
  return { pupils, faults, doubts };
}

function shareReference({ reference: a }: Pupil, { reference: b }: Pupil): boolean {
  return a !== undefined && b !== undefined && referenceKey(a) === referenceKey(b);
}

/** One that they have, or one that they would be given. */
function shareAccount(a: Pupil, b: Pupil): boolean {
  return a.player ? a.player.id === b.player?.id : !b.player && a.key === b.key;
}

/** Why the player who has this name cannot be the one who is meant. */
function notTheirs(
  { name, reference }: RosterName,
  { player }: NameCheck,
  areBots: boolean,
): string | undefined {
  if (Boolean(player?.bot) !== areBots) return `${quoted(name)} is a ${areBots ? 'person' : 'bot'}’s name.`;
  if (!reference || !player?.reference) return undefined;
  return `${quoted(name)} is enrolled with the reference ${quoted(player.reference)}, not ${quoted(reference)}. Correct the reference, or give this person a name that differs, as by an initial.`;
}

/** The number is somebody's but for its zeros, and neither the line's name nor a line of that player's own says that another is meant. */
function lostZeros(
  { reference = '' }: RosterName,
  { player, holder, nearHolders = [] }: NameCheck,
  all: readonly NameCheck[],
): string | undefined {
  if (holder && holder.id === player?.id) return undefined;
  const near = nearHolders.find(({ id }) => !all.some((check) => check.holder?.id === id));
  if (!near) return undefined;
  return `${quoted(near.name ?? '')} is enrolled with the reference ${quoted(near.reference ?? '')}, and this line has ${quoted(reference)}. A spreadsheet may have dropped the zeros. Make the column text, and fill it in again. If these are two people, give each a line.`;
}

/** The name is one player's and the reference another's. If the first has a line too, the two are namesakes. */
function crossed(
  { name, reference = '' }: RosterName,
  { key, player, holder }: NameCheck,
  all: readonly NameCheck[],
): string | undefined {
  if (!holder || !player?.reference) return undefined;
  if (all.some((check) => check.key === key && check.holder?.id === player.id)) return undefined;
  return `${quoted(name)} is enrolled with the reference ${quoted(player.reference)}, and ${quoted(reference)} is that of ${quoted(holder.name ?? '')}. Correct the reference or the name.`;
}

/** Why two lines that lead to one account cannot be one person's. */
function clash(earlier: Pupil, later: Pupil, group: NamedGroup | undefined): string | undefined {
  const other = `${quoted(earlier.name)} on line ${earlier.line}`;
  if (shareReference(earlier, later))
    return earlier.key === later.key
      ? undefined
      : `The reference ${quoted(later.reference ?? '')} is also that of ${other}.`;
  // Each reference has found one of a person's merged accounts.
  if (earlier.player && !earlier.isByName && !later.isByName) return undefined;
  if (later.reference)
    return `${quoted(later.name)} has the name of ${other}, but not the reference. Correct that, or tell them apart, as by an initial.`;
  return earlier.groups.has(group)
    ? `${quoted(later.name)} clashes with ${other}. Remove one, or tell them apart.`
    : undefined;
}
