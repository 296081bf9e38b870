import { describe, expect, it } from '@jest/globals';
import { previewRoster, readRoster, signInCsv } from './index.js';

const read = (text) => {
  const { names, faults } = readRoster(text);
  return [...names.map(({ name }) => name), ...faults.map(({ line, message }) => `${line}: ${message}`)];
};

describe('a roster', () => {
  it.each([
    'name\nRóża Bąk\nTom Hill\n',
    'Róża Bąk\rTom Hill',
    '\n\nRóża Bąk;;\nTom Hill;;\n\n',
    '1. Róża Bąk\n2. Tom Hill',
    '1\tRóża Bąk\n2\tTom Hill\n3\t',
    '\uFEFFAutumn cup, year 4;;\r\n;;\r\nLp.;IMIĘ;Nazwisko ucznia\r\n1; Róża ;Bąk\r\n;;\r\n2;Tom;Hill\r\n3;;',
    'Players\nName\nRóża\u00A0 Bąk\nname\nTom Hill',
    'sep=|\nname|class\nRóża Bąk|4a\nTom Hill|4a',
    'Last name\tFirst name\n"Bąk"\t"Róża"\nHill\tTom',
    'no,name,class\n1,Róża Bąk,4a\n2,,4a\n3,Tom Hill,4a',
    'Name,Surname\nRóża,Bąk\nTom Hill,Hill',
    '\tClass\tPupil\n\t\tRóża Bąk\n\t4a\tTom Hill',
    'note, name\n"a; b\r\nc", "Róża Bąk" \n5" tall,Tom Hill',
    ...[
      'Student,Surname',
      'Legal Forename,Surname',
      'Forename,Legal Surname',
      'Name,Second name',
      "Child's first name,Child's surname",
    ].map((header) => `${header}\nRóża,Bąk\nTom,Hill`),
    ...['Child name', 'Name of pupil', 'Imię i nazwisko dziecka', 'Name:'].map(
      (header) => `${header}\nRóża Bąk\nTom Hill`,
    ),
    'name\n1. Róża Bąk\n2.Tom Hill',
    'Surname,First name\n1) Bąk,Róża\n2) Hill,Tom',
    'Name:,Mrs Smith\nClass:,4A\nPupil,Class\nRóża Bąk,4A\nTom Hill,4A',
    'Name,Parent surname,Team name\nRóża Bąk,Bąk,A\nTom Hill,Lee,B',
  ])('is read from %j', (text) => {
    expect(read(text)).toEqual(['Róża Bąk', 'Tom Hill']);
  });

  it('keeps a first name that only contains a heading', () => {
    expect(read('Kaname Ito\nJimie Lee')).toEqual(['Kaname Ito', 'Jimie Lee']);
  });

  it('counts lines as an editor does', () => {
    expect(
      readRoster('sep=;\r\nYear 4;\r\n\r\nname;note\r\nOla;"a\r\n\r\nb"\r\n;\r\n  \r\n\r\nTom;'),
    ).toEqual({
      titles: [{ line: 2, text: 'Year 4' }],
      names: [
        { line: 5, name: 'Ola' },
        { line: 11, name: 'Tom' },
      ],
      faults: [],
      unread: ['note'],
    });
  });

  it.each(['name\nHill, Tom', '"Hill, Tom"', 'name;class\nHill, Tom;4a'])('keeps the comma in %j', (text) => {
    expect(read(text)).toEqual(['Hill, Tom']);
  });

  it.each([
    ['Hill, Tom\nOla', '1: "Hill, Tom" could be one name, or a name and something else.'],
    ['Ola\nTom\tHill', '2: "Tom, Hill" could be one name'],
    ['Autumn cup\n\nOla', '1: "Autumn cup" could be a name, or a title'],
    ['Chess club\nOla', '1: "Chess club" could be a name, or a title'],
    ['Year 4\nOla', '1: "Year 4" could be a name, or a title'],
    ['name,class\nHill, Tom,4a\nOla,4a', '2: It has more cells than the header.'],
    ['name\nTom;4a\nOla', '2: It has more cells than the header.'],
    ['name,class\n,4a\nOla,4a', '2: It has no name.'],
    ['name\nOla\n```', '3: "```" looks like a remark'],
    ['first name,surname\nOla\n,Hill', '3: "Hill" has no first name.'],
    ['name,age\nOla,9\nTotal,9', '3: "Total" looks like a remark or a total.'],
    ['name\nOla\n#REF!', '3: "#REF!" is a spreadsheet\'s error'],
    ['name\nOla\nR\uFFFDa', '3: "R\uFFFDa" lost a letter'],
    ['Name of entrant\nOla', '1: "Name of entrant" could be a name, or a heading'],
    ['Tom Name\nOla', '1: "Tom Name" could be a name, or a heading'],
    ['name\nOla\n2. Tom', '3: "2. Tom" is numbered'],
    ['Name:,\nClass:,4A\nOla,4A', '2: "Class:" looks like a heading'],
    ['Name,Mrs Smith\nPupil,Class\nOla,4A', '2: "Pupil" looks like a heading'],
    ['Student,Surname\nOla,\n1042,Hill', '3: "1042" is a number'],
  ])('names the line at fault in %j', (text, fault) => {
    expect(read(text)).toEqual(['Ola', expect.stringContaining(fault)]);
  });

  it.each([
    [' \n;;\n', 'The file is empty.'],
    ['name\n', 'The file has no names.'],
    ['name,Name\nOla,Tom', 'Line 1: Two columns are headed "name".'],
    ['first name,surnmae\nTom,Hill', 'Line 1: The heading "surnmae" looks like "surname".'],
    ['Middle name,Surname\nTom,Hill', 'Line 1: "Middle name" could hold a part of the name'],
    ['Name,Current surname\nTom,Hill', 'Line 1: "Current surname" could hold a part of the name'],
    ['Student,First name\nHill,Tom', 'Line 1: "Student" could hold a part of the name'],
    ['name,first name\nHill,Tom', 'Line 1: Beside a first name'],
    ['name\nOla\n\n"Tom\nAda', 'Line 4: A quotation mark opens a cell'],
    ['name,note\nOla,"new\nTom,"old"', 'Line 2: A quotation mark opens a cell'],
    ['A\nB\nC\nD\nE\nPlayer\nF', 'Line 6: "Player" looks like the header'],
    ['Ola\n'.repeat(1001), 'A roster has at most 1,000 names.'],
  ])('is refused whole (%#)', (text, message) => {
    expect(() => readRoster(text)).toThrow(message);
  });

  it('is to be split between its groups, since the second part of one would put the first out', () => {
    expect(() =>
      readRoster(`Name,Class\n${'Ola Bąk,7a\n'.repeat(1001)}`, [], { groupColumn: 'Class' }),
    ).toThrow('Split it, and keep each group whole');
  });
});

describe('a name in several columns', () => {
  it.each([
    ['Vorname;Name;Ort\nHeike;Falk;Trier', '"Vorname" or "Ort"'],
    ['Vorname;Name\nHeike;von Falk', '"Vorname"'],
    ['Prénom,Name,Age\nLuc,Le Goff,9\nÉva,Roux,9', '"Prénom"'],
    ['First name,Surname prefix,Surname\nSanne,van den,Brug\nKoen,,Smit', '"Surname prefix"'],
    ['First name,Otčestvo,Surname\nIvan,Petrovič,Orlov', '"Otčestvo"'],
    ["First name,Surname,Tussenvoegsel\nSanne,Brug,van 't\nKoen,Smit,", '"Tussenvoegsel"'],
    ['First name,Surname,Apellido 2\nAna,Ruiz,Vega\nLuis,Soto,del Río', '"Apellido 2"'],
    ['First name,Surname,Apellido 2\nAna,Ruiz,Vega\nLuis,Soto,Mora', '"Apellido 2"'],
    ['Apellido 1,Surname,First name\nRuiz,Vega,Ana\n,Hill,Tom', '"Apellido 1"'],
  ])('is asked about in %j', (text, columns) => {
    expect(() => readRoster(text)).toThrow(
      expect.objectContaining({
        code: 'unclear-name',
        message: expect.stringContaining(`Line 1: ${columns} could hold a part of the name.`),
      }),
    );
  });

  it.each([
    'Name,Town\nTom Hill,Leeds',
    'First name,Surname,Town,Paid\nTom,Hill,Leeds,yes',
    'Legal forename,Preferred forename,Surname\nThomas,Tom,Hill',
    'First name,Sex,Born,Surname\nTom,M,2015,Hill',
  ])('is not asked about in %j', (text) => {
    expect(read(text)).toEqual(['Tom Hill']);
  });

  it.each(['Leeds,York,Leeds', 'Yes,No,Yes', 'Needs a lift,,'])('is not asked about beside %s', (cells) => {
    const [a, b, c] = cells.split(',');

    expect(read(`First name,Surname,More\nTom,Hill,${a}\nEwa,Lis,${b}\nAda,Bąk,${c}`)).toHaveLength(3);
  });

  it('is made of the columns that are named, in their order, under headings of any language', () => {
    const text = 'Klas 4\nAchternaam;Voornaam;Tussenvoegsel;Plaats\nBrug;Sanne;van den;Ede\nSmit;Koen;;Ede';

    expect(readRoster(text, ['voornaam', 'Tussenvoegsel', 'Achternaam'])).toEqual({
      titles: [{ line: 1, text: 'Klas 4' }],
      names: [
        { line: 3, name: 'Sanne van den Brug' },
        { line: 4, name: 'Koen Smit' },
      ],
      faults: [],
      unread: ['Plaats'],
    });
    expect(() => readRoster(text, ['Voornaam', 'Naam'])).toThrow('Line 2: No column is headed "Naam".');
    expect(() => readRoster(text, ['Naam'])).toThrow('No column is headed "Naam".');
  });
});

it('previews each line as new, enrolled or at fault', () => {
  const player = { id: 'id', name: 'TOM' };
  const checks = [{ key: 'ola' }, { key: 'tom', player }, { key: 'ola' }, { key: null }];

  expect(previewRoster(readRoster('name,class\nOla\nTom\n,4a\nola\n..'), checks)).toEqual([
    { line: 2, name: 'Ola', key: 'ola', status: 'new' },
    { line: 3, name: 'Tom', status: 'enrolled', player, message: '"Tom" is enrolled already, as "TOM".' },
    { line: 4, name: null, status: 'fault', message: 'It has no name.' },
    {
      line: 5,
      name: 'ola',
      status: 'fault',
      message: '"ola" clashes with "Ola" on line 2. Remove one, or tell them apart.',
    },
    { line: 6, name: '..', status: 'fault', message: expect.stringContaining('".." cannot be a name.') },
  ]);
});

it('writes sign-in links with no formula, and reads the names back', () => {
  const names = ['=1+1', 'a;@b, c'];
  const csv = signInCsv(
    names.map((name) => ({ name, id: 'id', token: 'ff_-x', code: 'AB-12', linkSecret: '-y' })),
    'https://club.example/games/',
  );

  const rest = 'id,ff_-x,https://club.example/games/#/account?link=-y,AB-12';
  expect(csv).toBe(`name,id,token,link,code\n'=1+1,${rest}\n"a;'@b, c",${rest}\n`);
  expect(read(csv)).toEqual(names);
});
