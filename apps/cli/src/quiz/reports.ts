import {
  type Attempt,
  type Fault,
  isFault,
  type Mark,
  type Marks,
  positionAfter,
  STAGE_DISCS,
  STAGES,
} from '#contest';
import { CLASSIC } from '#rules';
import { aligned } from '../programs/aligned.js';
import { faultText } from '../programs/fault-text.js';
import type { LeftBehind } from '../programs/runner.js';
import { counted } from '../shell.js';

export interface Result extends Marks {
  readonly name: string;
  readonly leftBehind?: LeftBehind;
}

/** The table comes last, so that it stays on the screen. */
export function marksText(results: readonly Result[]): string {
  const rows = results.map((result) => {
    const { name, kept, positions, stages } = result;
    const faults = faultsOf(result).length;
    return [
      markText(result),
      positions > 0 ? `${Math.floor((100 * kept) / positions)}%` : '-',
      ...STAGES.map((stage) => markText(stages[stage])),
      faults > 0 ? `${name} (faults: ${faults})` : name,
    ];
  });
  return [
    ...results.flatMap(missedText),
    aligned([['Kept', 'Share', 'Opening', 'Middle', 'End', 'Program'], ...rows]),
    `The middle begins at ${STAGE_DISCS} discs, and the end at ${2 * STAGE_DISCS}.`,
  ].join('\n\n');
}

/** For each kind of a program's faults: how many positions that missed, and the first of them. */
export function faultReports(result: Result): string[] {
  const { name, leftBehind } = result;
  const faults = faultsOf(result);
  const firsts = faults.filter((one) => one === faults.find(({ fault }) => fault.name === one.fault.name));
  const reports = firsts.map(({ fault, moves }) => {
    const count = faults.filter((other) => other.fault.name === fault.name).length;
    const heading = `${name}: ${fault.name}, in ${counted(count, 'position')}.`;
    return faultText(heading, fault, positionAfter('', CLASSIC, moves, 0));
  });
  if (!leftBehind) return reports;
  const { fault, position } = leftBehind;
  return [...reports, faultText(`${name}: ${fault.name}. That cost no mark.`, fault, position)];
}

/** Nothing for a program that never gave a column, whose fault says all. */
function missedText(result: Result): string[] {
  const { name, missed, positions } = result;
  if (missed.length === 0 || faultsOf(result).length === positions) return [];
  const rows = missed.toSorted((a, b) => a.question.moves.length - b.question.moves.length).map(cellsOf);
  const table = aligned([['Played', 'Threw away', 'Kept by', 'After the moves'], ...rows]);
  return [`${name} missed ${counted(missed.length, 'position')} (columns from 1):\n${table}`];
}

function cellsOf({ question: { moves, outcome, keeping }, answer }: Attempt): string[] {
  return [
    isFault(answer) ? answer.name : String(answer.column),
    outcome,
    keeping.join(' '),
    moves.join('') || 'none',
  ];
}

function faultsOf({ missed }: Result): { fault: Fault; moves: readonly number[] }[] {
  return missed.flatMap(({ question: { moves }, answer }) =>
    isFault(answer) ? { fault: answer, moves } : [],
  );
}

function markText({ kept, positions }: Mark): string {
  return `${kept}/${positions}`;
}
