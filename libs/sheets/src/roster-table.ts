import { type Fault, notATable, quoted } from './faults.js';
import { findColumns, headingKey, refuseMisspelt } from './headings.js';
import { couldBePart, partInDoubt, unclearName } from './name-parts.js';
import { nameIn, numberedAlone, NUMBERING, type RosterName } from './names.js';
import { type Row, unpacked } from './rows.js';
import { CARD_COLUMNS } from './sign-in-csv.js';
import { isLeftBlank, isRemark, overflows, repeatsHeader, type Table } from './table.js';

/** A school's register has a legal and a preferred form of each name. The plain heading comes first. */
function inEachForm(keys: string[]): string[] {
  return ['', 'preferred', 'legal'].flatMap((form) => keys.map((key) => form + key));
}

const HEADINGS = {
  full: [
    ...inEachForm(['fullname']),
    'imieinazwisko',
    'imienazwisko',
    'nazwiskoiimie',
    'nazwiskoimie',
    'nameandsurname',
  ],
  name: ['name', 'names'],
  given: inEachForm([
    'firstname',
    'firstnames',
    'givenname',
    'givennames',
    'forename',
    'forenames',
    'imie',
    'imiona',
    'first',
    'christianname',
  ]),
  surname: [...inEachForm(['surname', 'lastname', 'familyname', 'nazwisko', 'last']), 'secondname'],
};

/** Read only where no heading above is found, since any of them could as well be a title. */
const PERSON = {
  person: [
    ...['player', 'pupil', 'student', 'member', 'participant', 'nickname', 'username'].flatMap((word) => [
      word,
      `${word}s`,
    ]),
    ...['uczen', 'uczniowie', 'gracz', 'gracze', 'zawodnik', 'zawodnicy', 'uczestnik', 'uczestnicy', 'nazwa'],
    ...['child', 'children', 'dziecko', 'dzieci', ...inEachForm(['name']).slice(1)],
  ],
};

/** `Pupil's surname`, `Nazwisko ucznia`. */
const WHOSE =
  /^(player|pupil|student|member|participant|child)s?(?=.*name)|(?<=names?)of(the)?(player|pupil|student|member|participant|child)s?$|(ucznia|gracza|zawodnika|uczestnika|dziecka)$/g;

/** A name, but not the player's, or no part of it. */
const OTHER_NAME =
  /parent|guardian|carer|mother|father|contact|teacher|tutor|coach|class|form|group|team|school|club|house|user|nick|rodzic|opiekun|nauczyciel|wychowawc|trener|matki|ojca/;

/** A spreadsheet that parts cells with semicolons does not quote this. */
const SURNAME_COMMA_NAME = /^[^",;\t]+, [^",;\t\d]+$/;

/** With one heading, more rows above it than this are likelier to be names than a title. */
const MOST_TITLES = 4;

export function rosterHeaderScore(keys: string[], cells: readonly string[]): number {
  const bare = keys.map((key) => key.replace(WHOSE, ''));
  const found = Object.values(HEADINGS).filter((known) => known.some((key) => bare.includes(key)));
  if (found.length < 2 && isLabelled(cells)) return 0;
  return found.length * 2 || Number(PERSON.person.some((key) => bare.includes(key)));
}

/** `Name:,Mrs Smith` is a field of a form, above the table. */
function isLabelled(cells: readonly string[]): boolean {
  const [label, value] = cells.filter(Boolean);
  return Boolean(label?.endsWith(':') && value && !value.endsWith(':'));
}

export function namesUnderHeader(
  { titles, rows, text }: Table,
  header: Row,
  columns: readonly number[],
): (RosterName | Fault)[] {
  const isList = header.cells.length === 1;
  if (isList && titles.length > MOST_TITLES)
    throw notATable(
      header.line,
      `${quoted(header.cells.join(''))} looks like the header, but ${titles.length} lines stand above it. Put "name" on the first line, and only names below.`,
    );
  const lines = text.split('\n');
  const leftmost = Math.min(...columns);
  const isNumbered = rows.every(
    (row) => !row.cells[leftmost] || repeatsHeader(row, header) || NUMBERING.test(row.cells[leftmost]),
  );

  return rows.flatMap((row, index): RosterName | Fault | [] => {
    const { line, cells } = row;
    if (repeatsHeader(row, header) || isLeftBlank(row, rows[index - 1], columns)) return [];
    if (isRemark(row))
      return {
        line,
        message: `${quoted(cells.find(Boolean) ?? '')} looks like a remark or a total. Remove the line.`,
      };
    if (overflows(row, header)) {
      const whole = lines[line - 1]?.trim() ?? '';
      return isList && SURNAME_COMMA_NAME.test(whole)
        ? { line, name: nameIn(isNumbered ? whole.replace(NUMBERING, '') : whole) }
        : {
            line,
            message:
              'It has more cells than the header. Put a name that has a comma or a semicolon in double quotes.',
          };
    }

    const parts = columns.map((column) => cells[column] ?? '');
    const start = cells[leftmost] ?? '';
    if (start.endsWith(':') || (!isList && looksLikeHeadings(parts)))
      return {
        line,
        message: `${quoted(start)} looks like a heading, but line ${header.line} is taken for the header. Remove what stands above the real one.`,
      };
    if (!isNumbered && NUMBERING.test(start)) return { line, message: numberedAlone(start) };

    const [given = '', ...rest] = parts.map((part) =>
      nameIn(isNumbered ? part.replace(NUMBERING, '') : part),
    );
    const surname = rest.filter(Boolean).join(' ');
    if (surname && /^\p{L}?\d+$/u.test(given))
      return {
        line,
        message: `${quoted(given)} is a number, not a first name. Head the first names "first name".`,
      };
    if (!given)
      return { line, message: surname ? `${quoted(surname)} has no first name.` : 'It has no name.' };
    const name =
      ` ${given}`.endsWith(` ${surname}`) && given !== surname ? given : `${given} ${surname}`.trim();
    return { line, name };
  });
}

function looksLikeHeadings(parts: readonly string[]): boolean {
  return parts.every((part) => rosterHeaderScore([headingKey(part)], []) > 0);
}

function keyOf(heading: string): string {
  return headingKey(heading).replace(WHOSE, '');
}

/** One column, or the first name's and the surname's. It throws if another could hold a part of the name. `others` are read for something else. */
export function nameColumns(header: Row, rows: readonly Row[], others: readonly number[]): number[] {
  const read = columnsByHeading({
    line: header.line,
    cells: header.cells.map((cell, index) => (others.includes(index) ? '' : cell)),
  });
  if (read.some((index) => others.includes(index)))
    throw unclearName(header, 'No other column has a name’s heading.');
  const keys = header.cells.map(keyOf);
  if (read.some((index) => HEADINGS.full.includes(keys[index] ?? ''))) return read;

  const known = [...Object.values(HEADINGS), PERSON.person, CARD_COLUMNS].flat();
  const people = rows.map(unpacked).filter((row) => !repeatsHeader(row, header));
  // The real header may be further down, which is a fault of its own.
  if (people.some(({ cells }) => looksLikeHeadings(read.map((index) => cells[index] ?? '')))) return read;
  const rivals = keys.flatMap((key, index) =>
    !read.includes(index) &&
    !others.includes(index) &&
    !known.includes(key) &&
    !OTHER_NAME.test(key) &&
    couldBePart(index, key, read, people)
      ? index
      : [],
  );
  if (rivals.length > 0) throw partInDoubt(header, rivals);
  return read;
}

function columnsByHeading(header: Row): number[] {
  const columns = findColumns(header, HEADINGS, keyOf);
  const { full, name, given, surname } = columns;
  if (full !== undefined) return [full];
  if (given !== undefined && surname !== undefined) return name === undefined ? [given, surname] : [name];
  if (name !== undefined && surname !== undefined) return [name, surname];
  if (name !== undefined && given !== undefined)
    throw unclearName(header, 'Beside a first name, "name" could be the surname or the whole name.');

  refuseMisspelt(
    header,
    columns,
    surname === undefined ? ['surname', 'last name', 'nazwisko'] : ['first name', 'name', 'imię'],
  );
  const keys = header.cells.map(keyOf);
  const person = name === undefined ? findColumns(header, PERSON, keyOf).person : undefined;
  const isPerson = person !== undefined && !OTHER_NAME.test(keys[person] ?? '');
  if (surname !== undefined && isPerson) return [person, surname];

  const only = name ?? given ?? surname ?? person ?? 0;
  const missingPart =
    (given ?? surname) === undefined ? /(sur|last|family|second)name|nazwisk/ : /name|^imi[eo]|nazwisk/;
  const rival = keys.findIndex(
    (key, index) => index !== only && !OTHER_NAME.test(key) && (missingPart.test(key) || index === person),
  );
  if (rival >= 0) throw partInDoubt(header, [rival]);
  return [only];
}
