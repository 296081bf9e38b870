import { Fragment, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  enrolledText,
  type GroupChange,
  lookUpRoster,
  planRoster,
  type Roster,
  type RosterPlan,
} from '#sheets';
import { useRead } from '../../state/use-read.js';
import { Checkbox } from '../../ui/fields.js';
import { Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { counted } from '../../ui/words.js';
import { admin } from '../admin.js';

export interface PlanProps {
  readonly isBehind: boolean;
  /** By an attempt at this roster that was cut short. */
  readonly justEnrolled: readonly string[];
  readonly onApply: (plan: RosterPlan) => void;
}

const BADGES = {
  fault: ['badge bad', 'At fault'],
  doubt: ['badge bad', 'In doubt'],
  new: ['badge good', 'New'],
  known: ['badge', 'Enrolled already'],
} as const;

interface Line {
  readonly line: number;
  readonly message: string;
  readonly status: keyof typeof BADGES;
}

const LINE_COLUMNS: Column<Line>[] = [
  { heading: 'Line', cell: ({ line }) => line, class: 'number' },
  { heading: 'Name', cell: ({ message }) => <bdi>{message}</bdi>, class: 'name' },
  { heading: 'Status', cell: ({ status }) => <span class={BADGES[status][0]}>{BADGES[status][1]}</span> },
];

/** For a roster with groups or references. */
export function PlanPreview({
  roster,
  justEnrolled,
  isBehind,
  onApply,
}: PlanProps & { roster: Roster }): VNode {
  const read = useRead(['admin', 'roster-plan', roster, justEnrolled], async (client) => {
    const facts = await lookUpRoster(roster, client, admin(client));
    return planRoster(roster, facts, { justEnrolled: new Set(justEnrolled) });
  });

  return (
    <Loaded read={read}>
      {(plan) => (
        <>
          <div class="roster">
            <Table label="Preview" columns={LINE_COLUMNS} rows={linesOf(plan)} keyOf={({ line }) => line} />
          </div>
          {plan.groups.length > 0 && plan.faults.length === 0 && (
            <ul class="entries" aria-label="Groups">
              {plan.groups.map((group) => (
                <Change key={group.name} {...group} />
              ))}
            </ul>
          )}
          <Decision plan={plan} isBehind={isBehind || read.isChanging} onApply={onApply} />
        </>
      )}
    </Loaded>
  );
}

/** What needs a look comes first, since a school's roster is long. */
function linesOf({ faults, doubts, newcomers, known }: RosterPlan): Line[] {
  const inDoubt = new Set(doubts.map(({ line }) => line));
  return [
    ...faults.map((fault): Line => ({ ...fault, status: 'fault' })),
    ...doubts.map((doubt): Line => ({ ...doubt, status: 'doubt' })),
    ...newcomers.map(({ line, name }): Line => ({ line, message: name, status: 'new' })),
    ...known
      .filter(({ line }) => !inDoubt.has(line))
      .map((pupil): Line => ({
        line: pupil.line,
        message: pupil.player?.name === pupil.name ? pupil.name : enrolledText(pupil),
        status: 'known',
      })),
  ];
}

function Change({ id, name, joining, leaving, staying }: GroupChange): VNode {
  return (
    <li>
      <p>
        <strong>
          <bdi>{name}</bdi>
        </strong>{' '}
        {id ? `keeps ${counted(staying, 'member')}` : 'is new'}.
      </p>
      <Names label="Joining" people={joining.map((pupil) => pupil.player ?? pupil)} />
      <Names label="Leaving" people={leaving} />
    </li>
  );
}

function Names({
  label,
  people,
}: {
  label: string;
  people: readonly { name: string | null }[];
}): VNode | null {
  if (people.length === 0) return null;
  return (
    <p>
      <span class="muted">{label}:</span>{' '}
      {people.map(({ name }, index) => (
        <Fragment key={name}>
          {index > 0 && ', '}
          <bdi>{name}</bdi>
        </Fragment>
      ))}
    </p>
  );
}

function Decision({
  plan,
  isBehind,
  onApply,
}: Omit<PlanProps, 'justEnrolled'> & { plan: RosterPlan }): VNode {
  const { newcomers, known, doubts, faults, changesAnything } = plan;
  // By what was asked, so that a tick does not also cover a doubt that comes up later.
  const [agreed, setAgreed] = useState<readonly string[]>([]);
  const isAgreed = doubts.every(({ message }) => agreed.includes(message));
  const obstacle = [
    faults.length > 0 && 'Mend the lines at fault first.',
    !changesAnything && 'The club is as this roster says.',
    !isAgreed && 'Say whether a name alone is enough, or change a name that is another person’s.',
  ].find(Boolean);
  const isBarred = isBehind || obstacle !== undefined;

  return (
    <>
      <p role="status">
        <strong>
          {newcomers.length} new, {known.length} enrolled already, {doubts.length} in doubt, {faults.length}{' '}
          at fault.
        </strong>{' '}
        {obstacle}
      </p>
      {doubts.length > 0 && (
        <Checkbox
          label="Each name in doubt is the same person"
          value={isAgreed}
          onValue={(isTicked) => setAgreed(isTicked ? doubts.map(({ message }) => message) : [])}
        />
      )}
      <div class="row">
        <button class="primary" aria-disabled={isBarred} onClick={() => !isBarred && onApply(plan)}>
          Apply the roster
        </button>
      </div>
    </>
  );
}
