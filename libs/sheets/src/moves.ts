import { MAX_RECORDED_MOVES } from '#contract';
import { UnclearCell } from './faults.js';

export interface MoveNotation {
  /** Of the board. */
  readonly columns: number;
  readonly fromZero: boolean;
  /** How the user says that the columns count from 0, like `give --from-zero`. */
  readonly fromZeroAdvice: string;
}

/** Beyond any board. */
export const LAST_COLUMN = 999;

const RETYPE = 'Type the moves again with spaces between them, like 4 4 5 3.';

/** `'4453` and `="4453"` keep a spreadsheet from taking the cell for a number. */
const AS_TEXT = /^(?:'|=")([^"']*)["']?$/;

/** A spreadsheet keeps 15 digits of a number. */
const ROUNDED = /^(\d([.,]\d+)?e\+?\d+|\d{15}0+)$/i;
const LIKE_A_DATE =
  /^(\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./](\d{4}|0\d)|\d\d?\/\d\d?(\/\d\d?)?|\d\d?[-. ]\p{L}{3}|\p{L}{3}[-. ]\d\d)([ T].*:.*)?$/u;
const THOUSANDS = /^\d{1,3}([,.\s])\d{3}(\1\d{3})*$/;

/** The columns played, from 1. Whether they can be played is for the service to say. */
export function readMoves(cell: string, { columns, fromZero, fromZeroAdvice }: MoveNotation): number[] {
  if (cell.length > 10 * MAX_RECORDED_MOVES) throw tooMany();
  const isWide = columns - Number(fromZero) > 9;
  const text = AS_TEXT.exec(cell)?.[1] ?? asTyped(cell, isWide);

  const groups = text
    .replace(/^\[(.*)\]$/s, '$1')
    .split(/[\s,;|-]+/)
    .filter(Boolean);
  if (text.startsWith('-') || !groups.every((group) => /^\d+$/.test(group)))
    throw new UnclearCell('Write the columns that were played, like 4453 or 4 4 5 3.');
  const [run = ''] = groups.length === 1 ? groups : [];
  if (isWide && run.length > 1)
    throw new UnclearCell(`On a board of ${columns} columns, 12 could be one move or two. ${RETYPE}`);

  const moves = Array.from(run || groups, Number);
  if (moves.length > MAX_RECORDED_MOVES) throw tooMany();
  if (moves.some((column) => column > LAST_COLUMN))
    throw new UnclearCell(`Only some are separated. ${RETYPE}`);
  if (!fromZero && moves.includes(0))
    throw new UnclearCell(`There is no column 0. If the columns count from 0, ${fromZeroAdvice}.`);
  return fromZero ? moves.map((column) => column + 1) : moves;
}

/** Takes off a number's format, and refuses what a spreadsheet may have changed for good. */
function asTyped(cell: string, isWide: boolean): string {
  const whole = withoutExponent(cell).replace(/(?<=\d{3})[.,]0+$/, '');
  const text = !isWide && THOUSANDS.test(whole) ? whole.replace(/\D/g, '') : whole;
  if (ROUNDED.test(text)) throw new UnclearCell(`A spreadsheet has rounded the moves as a number. ${RETYPE}`);
  if (LIKE_A_DATE.test(text))
    throw new UnclearCell(`A spreadsheet has taken the moves for a date. ${RETYPE}`);
  if (/^\d+(\.\d+|,\d{3,})$/.test(text))
    throw new UnclearCell(`A spreadsheet has taken the moves for a decimal number. ${RETYPE}`);
  return text;
}

/** Only if it shows every digit, as `4.453E+03` does. */
function withoutExponent(cell: string): string {
  const [, first = '', rest = '', exponent] = /^([1-9])[.,](\d{0,13}[1-9])e\+?(\d+)$/i.exec(cell) ?? [];
  return rest.length === Number(exponent) ? first + rest : cell;
}

function tooMany(): UnclearCell {
  return new UnclearCell(`A recorded game has at most ${MAX_RECORDED_MOVES.toLocaleString('en')} moves.`);
}
