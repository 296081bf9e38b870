import { type Fault, notATable, quoted } from './faults.js';
import { findColumns, headingKey, refuseMisspelt } from './headings.js';
import { nameIn, type RosterName } from './names.js';
import type { Row } from './rows.js';
import { isLeftBlank, isRemark, overflows, repeatsHeader, type Table } from './table.js';

const HEADINGS = {
  full: ['fullname', 'imieinazwisko', 'imienazwisko', 'nazwiskoiimie', 'nazwiskoimie', 'nameandsurname'],
  name: ['name', 'names'],
  given: [
    'firstname',
    'firstnames',
    'givenname',
    'givennames',
    'forename',
    'forenames',
    'imie',
    'imiona',
    'first',
  ],
  surname: ['surname', 'lastname', 'familyname', 'nazwisko', 'last'],
};

/** Read only where no heading above is found, since any of them could as well be a title. */
const PERSON = {
  person: [
    ...['player', 'pupil', 'student', 'member', 'participant', 'nickname', 'username'].flatMap((word) => [
      word,
      `${word}s`,
    ]),
    ...['uczen', 'uczniowie', 'gracz', 'gracze', 'zawodnik', 'zawodnicy', 'uczestnik', 'uczestnicy', 'nazwa'],
  ],
};

/** `Pupil's surname`, `Nazwisko ucznia`. */
const WHOSE = /^(player|pupil|student|member)s?(?=.*name)|(ucznia|gracza|zawodnika|uczestnika)$/g;

/** A spreadsheet that parts cells with semicolons does not quote this. */
const SURNAME_COMMA_NAME = /^[^",;\t]+, [^",;\t\d]+$/;

/** With one heading, more rows above it than this are likelier to be names than a title. */
const MOST_TITLES = 4;

export function rosterHeaderScore(keys: string[]): number {
  const bare = keys.map((key) => key.replace(WHOSE, ''));
  const found = Object.values(HEADINGS).filter((known) => known.some((key) => bare.includes(key)));
  return found.length * 2 || Number(PERSON.person.some((key) => bare.includes(key)));
}

export function namesUnderHeader({ titles, rows, text }: Table, header: Row): (RosterName | Fault)[] {
  const isList = header.cells.length === 1;
  if (isList && titles.length > MOST_TITLES)
    throw notATable(
      header.line,
      `${quoted(header.cells.join(''))} looks like the header, but ${titles.length} lines stand above it. Put "name" on the first line, and only names below.`,
    );
  const columns = nameColumns(header);
  const lines = text.split('\n');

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
        ? { line, name: nameIn(whole) }
        : {
            line,
            message:
              'It has more cells than the header. Put a name that has a comma or a semicolon in double quotes.',
          };
    }

    const [given = '', surname = ''] = columns.map((column) => nameIn(cells[column] ?? ''));
    if (!given)
      return { line, message: surname ? `${quoted(surname)} has no first name.` : 'It has no name.' };
    const name =
      ` ${given}`.endsWith(` ${surname}`) && given !== surname ? given : `${given} ${surname}`.trim();
    return { line, name };
  });
}

/** One column, or the first name's and the surname's. */
function nameColumns(header: Row): number[] {
  const keyOf = (heading: string): string => headingKey(heading).replace(WHOSE, '');
  const columns = findColumns(header, HEADINGS, keyOf);
  const { full, name, given, surname } = columns;
  if (full !== undefined) return [full];
  if (given !== undefined && surname !== undefined) return name === undefined ? [given, surname] : [name];
  if (name !== undefined && surname !== undefined) return [name, surname];
  if (name !== undefined && given !== undefined)
    throw notATable(
      header.line,
      'Beside a first name, "name" could be the surname or the whole name. Head it "surname" or "full name".',
    );

  refuseMisspelt(
    header,
    columns,
    surname === undefined ? ['surname', 'last name', 'nazwisko'] : ['first name', 'name', 'imię'],
  );
  return [name ?? given ?? surname ?? findColumns(header, PERSON, keyOf).person ?? 0];
}
