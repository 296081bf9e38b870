import { UnclearCell } from './faults.js';

const ISO_ADVICE = 'Write it like 2026-03-12 or 12.03.2026, with a time like 18:30 if you wish.';

const TIME =
  /(?:T|,? )(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?([AP]M)? ?(?:(Z|UTC|GMT)|([+-]\d\d):?(\d\d)?)?$/;

/** How each begins, in English and in Polish. */
const MONTHS = [
  'JAN|STY',
  'FEB|LUT',
  'MAR',
  'APR|KWI',
  'MAY|MAJ',
  'JUN|CZE',
  'JUL|LIP',
  'AUG|SIE',
  'SEP|WRZ',
  'OCT|PAŹ',
  'NOV|LIS',
  'DEC|GRU',
].map((start) => new RegExp(`^(${start})`));

/** By its start alone, the class `Junior 1` would be a day in June. */
const WHOLE_MONTH = new RegExp(
  `^(${MONTHS.map(({ source }) => source).join('|')})(R?UARY|CH|IL|E|Y|UST|T|T?EMBER|OBER|CZNIA|EGO|CA|ETNIA|A|RWCA|RPNIA|EŚNIA|DZIERNIKA|TOPADA|DNIA)?$`,
);

export const DATE_ORDERS = ['day-first', 'month-first'] as const;

export type DateOrder = (typeof DATE_ORDERS)[number];

/** For dates like `03/04/2026`. One with dots always has the day first. */
export interface DateNotation {
  readonly dateOrder?: DateOrder;
  /** How the user says which it is, like `Give --date-order`. */
  readonly dateOrderAdvice?: string;
}

/** The order of those dates that can be read in only one way, if they agree. */
export function orderShownBy(cells: Iterable<string>): DateOrder | undefined {
  const shown = new Set<DateOrder>();
  for (const cell of cells) {
    const [, a = 0, b = 0] =
      /(?<![\d/-])(\d\d?)[-/ ]+(\d\d?)[-/, ]+\d{4}/.exec(cell.slice(0, 60))?.map(Number) ?? [];
    if (a > 12 !== b > 12) shown.add(a > 12 ? 'day-first' : 'month-first');
  }
  return shown.size === 1 ? [...shown][0] : undefined;
}

/** One spelling for each date: `2026-03-12`, or `2026-03-12T18:30:00.000` with any offset. No zone is applied. */
export function readDate(cell: string, notation: DateNotation = {}): string {
  if (cell.length > 60) throw new UnclearCell(ISO_ADVICE);
  const text = cell.toUpperCase().replace(/^'/, '').replace(/\s+/g, ' ');
  const time = TIME.exec(text);
  const day = readDay(
    text.slice(0, time?.index).replace(/ ?R\.$|\.$|^(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? /g, ''),
    notation,
  );
  if (!time) return day;

  const [, hours = '', minutes = '', seconds = '00', fraction = '', half, utc, offset, offsetMinutes = '00'] =
    time;
  const hour = half ? (Number(hours) % 12) + (half === 'PM' ? 12 : 0) : Number(hours);
  const zone = utc ? 'Z' : offset ? `${offset}:${offsetMinutes}`.replace(/^.00:00$/, 'Z') : '';
  const clock = `${twoDigits(hour)}:${minutes}:${seconds}.${fraction.padEnd(3, '0').slice(0, 3)}`;
  if (Number(hours) > (half ? 12 : 23) || Number.isNaN(Date.parse(`${day}T${clock}${zone}`)))
    throw new UnclearCell('There is no such time of day.');
  // Programs write a date that has no time as midnight.
  return clock === '00:00:00.000' && !zone ? day : `${day}T${clock}${zone}`;
}

/** Also one that `readDate` would refuse as unclear, or that has no year. */
export function looksLikeDate(cell: string): boolean {
  if (cell.length > 60) return false;
  if (
    /^'?(\d{4}([-./])\d\d?\2\d\d?|\d\d?([-./])\d\d?\3(\d\d){1,2}|(19|20)\d\d[01]\d[0-3]\d)(?![./]?\d)/.test(
      cell,
    )
  )
    return true;
  const [, after, before] =
    /^(?:\p{L}+,? )??(?:\d\d?(?:ST|ND|RD|TH)?[-./ ]+(\p{L}+)|(\p{L}+)[-./ ]+\d\d?(?:ST|ND|RD|TH)?)(?:$|[-./, ]+\d\d)/u.exec(
      cell.toUpperCase(),
    ) ?? [];
  return WHOLE_MONTH.test(after ?? before ?? '');
}

export function looksLikeTime(cell: string): boolean {
  return /^\d\d?([:.]\d\d|\s?[ap]m$)/i.test(cell);
}

/** Joins a date, as `readDate` gives it, and a time from a cell of its own. */
export function withTime(date: string | undefined, cell: string): string {
  if (!date) throw new UnclearCell('The game has no date to go with it.');
  const time = cell
    .toUpperCase()
    .replace(/\s+/g, ' ')
    .replace(/^(\d\d?)\.(?=\d\d)/, '$1:')
    .replace(/^\d\d?(?= ?[AP]M$)/, '$&:00');
  if (TIME.exec(` ${time}`)?.index !== 0) throw new UnclearCell('Write a time of day, like 18:30.');
  const joined = readDate(`${date.slice(0, 10)} ${time}`);
  if (date.includes('T') && date !== joined) throw new UnclearCell('The date has another time. Keep one.');
  return joined;
}

function readDay(text: string, notation: DateNotation): string {
  const [year = 0, month = 0, day = 0] = partsOf(text, notation);
  const iso = `${String(year).padStart(4, '0')}-${twoDigits(month)}-${twoDigits(day)}`;
  // Date would read 30 February as a day in March.
  if (new Date(`${iso}T00:00Z`).getUTCDate() !== day) throw new UnclearCell('There is no such day.');
  return iso;
}

/** Year, month and day. */
function partsOf(text: string, { dateOrder, dateOrderAdvice }: DateNotation): number[] {
  const yearFirst =
    /^(\d{4})[-./](\d\d?)[-./](\d\d?)$/.exec(text) ?? /^((?:19|20)\d\d)(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return yearFirst.slice(1).map(Number);
  if (/^\d{5}([.,]\d+)?$/.test(text))
    throw new UnclearCell(
      "That is a spreadsheet's number for a date. Format the column as dates, like 2026-03-12.",
    );

  const [, a = '', b = '', year = ''] =
    /^(\d\d?|\p{L}+)(?:ST|ND|RD|TH)?[-./ ]+(\d\d?|\p{L}+)(?:ST|ND|RD|TH)?[-./, ]+(\d{4}|\d\d)$/u.exec(text) ??
    [];
  if (!year) throw new UnclearCell(ISO_ADVICE);
  if (year.length === 2) throw new UnclearCell(`The year needs four digits. ${ISO_ADVICE}`);

  const [x, y] = [a, b].map(Number) as [number, number];
  if (Number.isNaN(x) || Number.isNaN(y)) {
    const [name, day] = Number.isNaN(x) ? [a, y] : [b, x];
    const month = MONTHS.findIndex((start) => start.test(name)) + 1;
    if (month === 0 || Number.isNaN(day)) throw new UnclearCell(ISO_ADVICE);
    return [Number(year), month, day];
  }
  if (text.includes('.') || x === y) return [Number(year), y, x];
  const order = x > 12 ? 'day-first' : y > 12 ? 'month-first' : dateOrder;
  if (!order)
    throw new UnclearCell(
      `Is the day or the month first? ${dateOrderAdvice ?? `Write ${year}-${twoDigits(y)}-${twoDigits(x)} or ${year}-${twoDigits(x)}-${twoDigits(y)}`}.`,
    );
  if (dateOrder && dateOrder !== order)
    throw new UnclearCell(`That cannot have the ${dateOrder.replace('-', ' ')}.`);
  return order === 'day-first' ? [Number(year), y, x] : [Number(year), x, y];
}

function twoDigits(number: number): string {
  return String(number).padStart(2, '0');
}
