import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Entry, GamesSheet, SheetGame } from '#sheets';
import { useRead } from '../../state/use-read.js';
import { Checkbox, Select } from '../../ui/fields.js';
import { Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { counted } from '../../ui/words.js';
import { admin } from '../admin.js';
import { type CheckedResults, checkResults, type ResultLine } from './check-results.js';

const BADGES = {
  new: ['badge good', 'New'],
  unrated: ['badge good', 'New, unrated'],
  known: ['badge', 'Recorded already'],
  repeat: ['badge bad', 'In doubt'],
  lookalike: ['badge bad', 'In doubt'],
  'in-tournament': ['badge bad', 'In doubt'],
  'beside-tournament': ['badge bad', 'In doubt'],
  fault: ['badge bad', 'At fault'],
} as const;

const VERBS = { first: 'beat', second: 'lost to', draw: 'drew with' };

const COLUMNS: Column<ResultLine>[] = [
  { heading: 'Line', cell: ({ line }) => line, class: 'number' },
  {
    heading: 'Game',
    cell: ({ game, message }) => (
      <>
        {game && <Result game={game} />}
        {message}
      </>
    ),
    class: 'name',
  },
  { heading: 'Status', cell: ({ status }) => <span class={BADGES[status][0]}>{BADGES[status][1]}</span> },
];

function Result({ game: { first, second, winner, moves, playedAt } }: { game: SheetGame }): VNode {
  return (
    <div>
      <div>
        <bdi>{first}</bdi> {winner ? VERBS[winner] : 'played'} <bdi>{second}</bdi>
      </div>
      <small>
        {playedAt?.replace('T', ' ').replace(/(:00)?\.000/, '') ?? 'No date'}
        {moves.length > 0 && ` · ${counted(moves.length, 'move')}`}
      </small>
    </div>
  );
}

interface Props {
  /** What is shown must not be recorded, since the text has changed or is being sent. */
  readonly isBehind: boolean;
  readonly onRecord: (entries: readonly Entry[]) => void;
}

/** `source` is all that the sheet was read from. */
export function ResultsPreview({
  sheet,
  source,
  wasSent,
  isBehind,
  onRecord,
}: Props & { sheet: GamesSheet; source: unknown; wasSent: boolean }): VNode {
  const read = useRead(['admin', 'results', source, wasSent], (client) =>
    checkResults(admin(client), client, sheet, wasSent),
  );
  const skipped = Object.values(sheet.skipped).reduce((sum, count) => sum + count, 0);

  return (
    <Loaded read={read}>
      {(checked) => (
        <>
          {sheet.unread.length > 0 && <p class="muted">Columns not read: {sheet.unread.join(', ')}.</p>}
          {skipped > 0 && (
            <p class="muted">
              Left out as unfinished, cancelled, voided, against the computer or with an erased player:{' '}
              {counted(skipped, 'game')}.
            </p>
          )}
          <div class="roster">
            <Table label="Preview" columns={COLUMNS} rows={checked.lines} keyOf={({ line }) => line} />
          </div>
          <Decision checked={checked} isBehind={isBehind || read.isChanging} onRecord={onRecord} />
        </>
      )}
    </Loaded>
  );
}

type Answer = '' | 'same' | 'other';

/** Each is asked by itself, so that skipping a tournament's games does not skip a friendly game of the same evening. */
const QUESTIONS = [
  ['lookalike', 'Like a recorded game'],
  ['in-tournament', 'A tournament has them already'],
  ['beside-tournament', 'Different from a tournament’s game'],
] as const;

function Decision({
  checked: { lines, fresh, hasStrangers },
  isBehind,
  onRecord,
}: Props & { checked: CheckedResults }): VNode {
  const having = (...statuses: ResultLine['status'][]): ResultLine[] =>
    lines.filter(({ status }) => statuses.includes(status));
  const [added, known, repeats, faults] = [
    having('new', 'unrated'),
    having('known'),
    having('repeat'),
    having('fault'),
  ];
  const isUndated = ({ game }: ResultLine): boolean => !game?.playedAt;
  // For which lines, so that a tick does not also cover one that comes into doubt later.
  const doubt = JSON.stringify(repeats);
  const [settled, setSettled] = useState('');
  const [answers, setAnswers] = useState<Record<string, Answer>>({});
  const questions = QUESTIONS.flatMap(([status, label]) => {
    const about = having(status);
    const key = JSON.stringify(about);
    return about.length > 0 ? { label, about, key, answer: answers[key] ?? '' } : [];
  });
  const lookalikes = questions.flatMap(({ about }) => about);
  const skipped = new Set(
    questions.flatMap(({ about, answer }) => (answer === 'other' ? [] : about.map(({ line }) => line))),
  );
  const entries = fresh.filter(({ game }) => !skipped.has(game.line));
  const count = added.length + lookalikes.length - skipped.size;
  const doubts = repeats.length + lookalikes.length;

  const obstacle = [
    faults.length > 0 && `Mend line ${faults[0]?.line}${faults.length > 1 ? ' and the others' : ''} first.`,
    repeats.length > 0 &&
      settled !== doubt &&
      `Give a ${repeats.some(isUndated) ? 'date' : 'time'} to each game in doubt that is another one, or skip them.`,
    questions.some(({ answer }) => !answer) && 'Say whether the games in doubt are the recorded ones.',
    count === 0 && 'There is nothing to record.',
  ].find(Boolean);
  const isBarred = isBehind || obstacle !== undefined;

  return (
    <>
      <p role="status">
        <strong>
          {added.length} new, {known.length} recorded already, {doubts > 0 && `${doubts} in doubt, `}
          {faults.length} at fault.
        </strong>{' '}
        {obstacle} {hasStrangers && <a href="#/admin/players/enrol">Enrol players</a>}
      </p>
      {added.some(isUndated) && <p class="muted">A game with no date counts as played now.</p>}
      {repeats.length > 0 && (
        <Checkbox
          label={`Skip the ${repeats.length} in doubt, as recorded already`}
          value={settled === doubt}
          onValue={(isTicked) => setSettled(isTicked ? doubt : '')}
        />
      )}
      {questions.map(({ label, about, key, answer }) => (
        <Select<Answer>
          key={label}
          label={`${label}: ${counted(about.length, 'line')}, from line ${about[0]?.line}`}
          value={answer}
          onValue={(next) => setAnswers({ ...answers, [key]: next })}
          options={[
            ['', 'Not chosen'],
            ['same', 'The same games: skip them'],
            ['other', 'Other games: record them'],
          ]}
        />
      ))}
      <div class="row">
        <button class="primary" aria-disabled={isBarred} onClick={() => !isBarred && onRecord(entries)}>
          Record {counted(count, 'game')}
        </button>
      </div>
    </>
  );
}
