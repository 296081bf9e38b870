import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import {
  type DetailColumns,
  type PreviewLine,
  previewRoster,
  quoted,
  readRoster,
  type Roster,
  rosterHeadings,
} from '#sheets';
import { useRead } from '../../state/use-read.js';
import { Checkbox, Select } from '../../ui/fields.js';
import { Failure, Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { counted } from '../../ui/words.js';
import { admin } from '../admin.js';
import { NameColumns } from './name-columns.js';
import { orFault } from './or-fault.js';
import { PlanPreview, type PlanProps } from './plan-preview.js';

const BADGES = {
  new: ['badge good', 'New'],
  enrolled: ['badge', 'Enrolled already'],
  fault: ['badge bad', 'At fault'],
} as const;

const COLUMNS: Column<PreviewLine>[] = [
  { heading: 'Line', cell: ({ line }) => line, class: 'number' },
  {
    heading: 'Name',
    cell: (entry) => (entry.status === 'new' ? <bdi>{entry.name}</bdi> : entry.message),
    class: 'name',
  },
  { heading: 'Status', cell: ({ status }) => <span class={BADGES[status][0]}>{BADGES[status][1]}</span> },
];

interface Props {
  /** The text has changed since, so what is shown must not be enrolled. */
  readonly isBehind: boolean;
  readonly onEnrol: (names: readonly string[]) => void;
}

/** It holds only for the header that it was made for. */
export interface ColumnChoice extends DetailColumns {
  readonly header: string;
  readonly chosen?: readonly string[];
}

interface PreviewProps extends Props, PlanProps {
  readonly text: string;
  readonly choice: ColumnChoice | undefined;
  readonly onChoice: (choice: ColumnChoice) => void;
}

export function RosterPreview({ text, choice: made, onChoice, ...props }: PreviewProps): VNode {
  const headings = useMemo(() => orFault(text, rosterHeadings), [text]);
  const offered = headings instanceof Error ? [] : headings;
  const header = JSON.stringify(offered);
  const choice = made?.header === header ? made : { header };
  const { chosen, groupColumn, referenceColumn } = choice;
  const roster = useMemo(() => orFault(text, () => readRoster(text, chosen, choice)), [text, made]);
  const Preview = (groupColumn ?? referenceColumn) === undefined ? Checked : PlanPreview;
  const options = [
    ['', 'None'] as const,
    ...[...new Set(offered)].map((heading) => [heading, heading] as const),
  ];
  const isOpen =
    roster instanceof Error
      ? roster.code === 'unclear-name'
      : roster.unread.length > 0 || roster.names.length === 0;

  return (
    <>
      {roster instanceof Error && <Failure error={roster} />}
      {offered.length > 1 && (isOpen || chosen) && (
        <NameColumns
          headings={offered}
          chosen={chosen ?? []}
          onChosen={(next) => onChoice({ ...choice, chosen: next })}
        />
      )}
      {offered.length > 1 && (
        <div class="row">
          <Select
            label="Group column"
            options={options}
            value={groupColumn ?? ''}
            onValue={(heading) => onChoice({ ...choice, groupColumn: heading || undefined })}
          />
          <Select
            label="Reference column"
            options={options}
            value={referenceColumn ?? ''}
            onValue={(heading) => onChoice({ ...choice, referenceColumn: heading || undefined })}
          />
        </div>
      )}
      {!(roster instanceof Error) && (
        <>
          {roster.titles.map(({ line, text }) => (
            <p key={line} class="muted">
              Line {line} is above the header, and is left out: {quoted(text)}
            </p>
          ))}
          {roster.unread.length > 0 && <p class="muted">Columns not read: {roster.unread.join(', ')}.</p>}
          <Preview roster={roster} {...props} />
        </>
      )}
    </>
  );
}

function Checked({ roster, isBehind, onEnrol }: Props & { roster: Roster }): VNode {
  const read = useRead(['admin', 'roster', roster], async (client) => {
    const names = roster.names.map(({ name }) => name);
    return previewRoster(roster, names.length > 0 ? (await admin(client).checkNames(names)).items : []);
  });

  return (
    <Loaded read={read}>
      {(lines) => (
        <>
          <div class="roster">
            <Table label="Preview" columns={COLUMNS} rows={lines} keyOf={({ line }) => line} />
          </div>
          <Decision lines={lines} isBehind={isBehind || read.isChanging} onEnrol={onEnrol} />
        </>
      )}
    </Loaded>
  );
}

function Decision({ lines, isBehind, onEnrol }: Props & { lines: readonly PreviewLine[] }): VNode {
  const names = lines.flatMap((entry) => (entry.status === 'new' ? entry.name : []));
  const known = lines.flatMap((entry) => (entry.status === 'enrolled' ? entry.player.id : []));
  const faults = lines.flatMap(({ status, line }) => (status === 'fault' ? line : []));
  // By whom, so that a tick does not also cover a name that turns out to be taken later.
  const [skipped, setSkipped] = useState<readonly string[]>([]);
  const isSkipping = known.every((id) => skipped.includes(id));

  const obstacle = [
    faults.length > 0 && `Mend ${linesText(faults)} first: all are enrolled, or none.`,
    names.length === 0 && 'There is nobody to enrol.',
    !isSkipping && 'Skip those who are enrolled, or change a name that is another person’s.',
  ].find(Boolean);
  const isBarred = isBehind || obstacle !== undefined;

  return (
    <>
      <p role="status">
        <strong>
          {names.length} new, {known.length} enrolled already, {faults.length} at fault.
        </strong>{' '}
        {obstacle}
      </p>
      {known.length > 0 && (
        <Checkbox
          label={`Skip the ${known.length} enrolled already`}
          value={isSkipping}
          onValue={(isTicked) => setSkipped(isTicked ? known : [])}
        />
      )}
      <div class="row">
        <button class="primary" aria-disabled={isBarred} onClick={() => !isBarred && onEnrol(names)}>
          Enrol {counted(names.length, 'player')}
        </button>
      </div>
    </>
  );
}

function linesText(lines: readonly number[]): string {
  return `${lines.length === 1 ? 'line' : 'lines'} ${lines.join(', ')}`;
}
