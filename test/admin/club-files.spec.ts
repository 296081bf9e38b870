import { describe, expect, it } from '@jest/globals';
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { verified } from '../support/admin.js';
import { cleanUpAfterEachTest } from '../support/cleanup.js';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { range } from '../support/event-store.js';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, FIRST_WINS, startService } from '../support/service.js';
import { workbook } from '../support/workbook.js';

cleanUpAfterEachTest();

async function newClub(...names) {
  const service = await startService({ FOURFOLD_PUBLIC_URL: 'https://school.example' });
  const own = { FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN, FOURFOLD_DATA_DIR: temporaryDirectory() };
  const start = (args, env) => command([...args, '--url', service.url], { ...own, ...env });
  return {
    ...service,
    start,
    players: names.length > 0 ? (await service.admin.enrol(names)).items : [],
    enrol: (input, ...flags) => start(['enrol', '-', ...flags]).pipe(input),
    record: (input, ...flags) => start(['record', '-', ...flags]).pipe(input),
    names: async () => (await service.admin.players()).items.map(({ name }) => name),
    /** In the order of entry. */
    games: async () =>
      (await service.anyone.games()).items
        .reverse()
        .map(({ players, moves, result, finishedAt }) => [
          players.red.name,
          moves.join(''),
          result.winner,
          finishedAt,
        ]),
  };
}

const lines = (...texts) => texts.map((text) => `${text}\n`).join('');
const refused = (...texts) => ({ code: 1, stdout: '', stderr: lines(...texts) });
const printed = (...texts) => ({ code: 0, stdout: lines(...texts), stderr: '' });

const undatedFrom2 = (games) =>
  `No date for ${games}, from line 2. A game with no date counts as played now.`;

describe('fourfold enrol', () => {
  it('names the columns that it does not read', async () => {
    const club = await newClub();

    expect((await club.enrol('name,class\nOla,4a')).stderr).toBe(
      lines('Columns not read: "class".', 'Enrolled 1 player.'),
    );
  });

  it('previews, and then prints a link that signs each player in', async () => {
    const club = await newClub();
    const roster = '\uFEFFYear 4;\r\nNazwisko;Imię\r\nBąk;Róża\r\nHill;=Tom\r\n';
    const title = 'Line 1: "Year 4" is taken for a title.';

    expect(await club.enrol(roster, '--dry-run')).toEqual({
      code: 0,
      stdout: '',
      stderr: lines(
        title,
        'Line 3: "Róża Bąk" is new.',
        'Line 4: "=Tom Hill" is new.',
        'Would enrol 2 players.',
      ),
    });
    const result = await club
      .start(['enrol', '-'], { FOURFOLD_PUBLIC_URL: 'https://club.example/' })
      .pipe(roster);

    const cards = [...result.stdout.matchAll(/(ff_[\w-]+),.*link=(.*),(.*)/g)];
    const [rose, tom] = await Promise.all(cards.map(([, token]) => club.anyone.withToken(token).me()));
    const rest = ([, token, secret, code]) =>
      `${token},https://club.example/#/account?link=${secret},${code}`;
    expect(result).toEqual({
      code: 0,
      stdout: lines(
        'name,id,token,link,code',
        `Róża Bąk,${rose.id},${rest(cards[0])}`,
        `'=Tom Hill,${tom.id},${rest(cards[1])}`,
      ),
      stderr: lines(title, 'Enrolled 2 players.'),
    });
    expect(await club.names()).toEqual(['Róża Bąk', '=Tom Hill']);
  });

  it('enrols nobody if names clash, and skips the enrolled if asked', async () => {
    const club = await newClub('Ola');

    expect(await club.enrol('Tom\nOLA\ntom')).toEqual(
      refused(
        'Line 2: "OLA" is enrolled already, as "Ola".',
        'Line 3: "tom" clashes with "Tom" on line 1. Remove one, or tell them apart.',
        'Nobody was enrolled. To leave out those who are enrolled already, give --skip-enrolled.',
      ),
    );
    expect(await club.enrol('Tom\nOla', '--skip-enrolled')).toEqual({
      code: 0,
      stdout: expect.stringMatching(/^name,id,token,link,code\nTom,.*\n$/),
      stderr: lines('Line 2: "Ola" is enrolled already.', 'Enrolled 1 player; 1 enrolled already.'),
    });
    expect(await club.names()).toEqual(['Ola', 'Tom']);
  });

  it('enrols no part of a name, and takes the columns that are named', async () => {
    const club = await newClub();
    const roster = workbook({
      '4a': [
        ['Vorname', 'Name'],
        ['Heike', 'Falk'],
      ],
    });

    expect(await club.enrol(roster)).toEqual(
      refused(
        'Line 1: "Vorname" could hold a part of the name. Give the headings that make the name, in its order, with --name-columns. There are: "Vorname", "Name".',
      ),
    );
    await club.enrol(roster, '--name-columns', 'Vorname, Name');
    expect(await club.names()).toEqual(['Heike Falk']);
  });

  it('guesses no encoding', async () => {
    const club = await newClub();
    const roster = Buffer.from('R\xF3\xBFa', 'latin1');

    expect(await club.enrol(roster)).toEqual(
      refused(
        'The file is not UTF-8 text. Save it as CSV UTF-8. Or name its encoding, like --encoding windows-1250.',
      ),
    );
    expect((await club.enrol(roster, '--encoding', 'polish')).code).toBe(2);
    await club.enrol(roster, '--encoding', 'windows-1250');
    expect(await club.names()).toEqual(['Róża']);
  });
});

it('refuses a file that is too large or missing, with no server', async () => {
  const directory = temporaryDirectory();
  const [large, missing] = [join(directory, 'large.csv'), join(directory, 'missing.csv')];
  writeFileSync(large, '');
  truncateSync(large, 51 * 2 ** 20);
  const endless = command(['enrol', '-'], {});
  endless.press('a'.repeat(2 ** 20 + 1));

  expect(await endless.ended).toEqual(refused('The file is over the limit of 1 MiB. Split it.'));
  expect(await command(['record', large], {}).ended).toEqual(
    refused('The file is over the limit of 50 MiB. Split it.'),
  );
  expect(await command(['record', missing], {}).ended).toEqual(
    refused(`Cannot read ${missing}: no such file or directory.`),
  );
});

describe('fourfold record', () => {
  const HEADER = 'first,second,moves,played_at,winner';

  it('stores in the order of play, and each game once however it is spelled', async () => {
    const club = await newClub('Ola', 'Tom');
    const twin = 'Ola,Tom,1212121,2025-10-17,';
    const plain = lines(
      HEADER,
      'Tom,Ola,,,0-1',
      twin,
      twin,
      'Tom,Ola,44,2025-10-17 13:00,draw',
      'Tom,Ola,55,2025-10-17T10:30Z,Tom',
    );
    const undated = 'No date for 1 game, from line 2. A game with no date counts as played now.\n';

    expect(await club.record(plain, '--dry-run')).toEqual({
      ...printed('Would record 5 games (0 unrated); 0 were there already.'),
      stderr: undated,
    });
    expect(await club.record(plain, '--tz', 'Europe/Warsaw')).toEqual({
      ...printed('Recorded 5 games (0 unrated); 0 were there already.'),
      stderr: undated,
    });
    const won = ['Ola', '1212121', 'red', '2025-10-17T10:00:00.000Z'];
    expect(await club.games()).toEqual([
      won,
      won,
      ['Tom', '55', 'red', '2025-10-17T10:30:00.000Z'],
      ['Tom', '44', null, '2025-10-17T11:00:00.000Z'],
      ['Tom', '', 'green', expect.any(String)],
    ]);

    const thrice = Array(3).fill('ola;TOM;0 1 0 1 0 1 0;17.10.2025;First;7');
    const timed = ['tom;ola;3 3;17.10.2025 13:00;Draw;7', 'tom;ola;4 4;17.10.2025 10:30Z;1-0;7'];
    expect(
      await club.record(lines('First;Second;Moves;Date;Winner;Columns', ...thrice, ...timed), '--from-zero'),
    ).toEqual(printed('Recorded 1 game (0 unrated); 4 were there already.'));
  });

  it('names every fault in the terms of the file, and stores nothing', async () => {
    const club = await newClub('Ola', 'Tom');
    const head = await club.admin.head();
    const file = lines(
      'first,second,moves,Date,winner',
      'Ola,Tom,0101010,,',
      'Ola,Tom,0101010,05/06/2025,',
      'Ola,Tom,0101010,,Tom',
      'Ola,Tom,07,,draw',
      'Ola,Tom,0101010,1970-01-01,',
      'Ola,Tom,0101010,0000-01-01,',
      'Ola,Ada,0101010,,',
      'ADA,..,0101010,,',
    );

    expect(await club.record(file, '--from-zero')).toEqual(
      refused(
        'Line 3: Date is "05/06/2025". Is the day or the month first? Give --date-order day-first or month-first.',
        'Line 4: winner is second, but by the moves the first player wins.',
        'Line 5: Move 2: There is no column 7. Choose one from 0 to 6.',
        'Line 6: Date must be from 1980 on, and not in the future.',
        'Line 7: Date must be a date (2026-03-31), an ISO time (2026-03-31T18:00:00Z) or epoch milliseconds.',
        'Line 8: "Ada" is not enrolled.',
        'Line 9: ".." cannot be a name. A name is 1 to 40 printable characters on one line, not only dots, and not shaped like an id.',
        'Nothing was recorded. Check how the names are spelled, or give --enrol to enrol them.',
      ),
    );
    const { stdout } = await club.record(file, '--from-zero', '--enrol', '--json');
    expect(JSON.parse(stdout).faults.map(({ line }) => line)).toEqual([3, 4, 5, 6, 7, 9]);
    expect((await club.record(file, '--tz', 'Mars')).code).toBe(2);
    expect(await club.admin.head()).toEqual(head);
  });

  it('shows only the start of a very long list of faults', async () => {
    const club = await newClub();

    const { stderr } = await club.record(lines(HEADER, ...Array(150).fill('Ola')));

    expect(stderr).toBe(
      lines(
        ...range(2, 101).map((line) => `Line ${line}: second is empty.`),
        'And 50 more faults.',
        'Nothing was recorded.',
      ),
    );
  });

  it('enrols each unknown name once, and prints its link', async () => {
    const club = await newClub('Ola');
    const file = lines(HEADER, 'Ola,Tom,1212121', 'Ola,TOM,1212121');

    expect((await club.record(file, '--enrol', '--dry-run')).stderr).toBe(
      lines(
        undatedFrom2('2 games'),
        'Would enrol 1 player: Tom.',
        'Would record 2 games; 0 were there already.',
      ),
    );
    expect(await club.record(file, '--enrol')).toEqual({
      code: 0,
      stdout: expect.stringMatching(/^name,id,token,link,code\nTom,.*\?link=.*\n$/),
      stderr: lines(
        undatedFrom2('2 games'),
        'Enrolled 1 player.',
        'Recorded 2 games (0 unrated); 0 were there already.',
      ),
    });
    expect(await club.record(file)).toEqual({
      ...printed('Recorded 0 games (0 unrated); 2 were there already.'),
      stderr: lines(
        'Taken for recorded already: 2 games with no date, from line 2. If one is another game, give it a date.',
      ),
    });
  });

  it('says that no game has a date, and which columns it does not read', async () => {
    const club = await newClub('Ola', 'Tom');

    expect((await club.record('first,second,moves,Table\nOla,Tom,1212121,3')).stderr).toBe(
      lines('Columns not read: "Table".', undatedFrom2('1 game')),
    );
  });

  it('knows a game by its winner only if the moves do not give one', async () => {
    const club = await newClub('Ola', 'Tom');
    const open = (winner) => `Ola,Tom,44,2025-10-17,${winner}`;
    const won = (winner) => `Ola,Tom,1212121,2025-10-17,${winner}`;
    await club.record(lines(HEADER, open('first'), won('')));

    expect(await club.record(lines(HEADER, open('draw'), open('Ola'), won('first')))).toEqual(
      printed('Recorded 1 game (0 unrated); 2 were there already.'),
    );
    expect((await club.games()).map(([, , winner]) => winner)).toEqual(['red', 'red', null]);
    expect(await club.record(lines(HEADER, won('second'), open('')))).toEqual(
      refused(
        'Line 2: winner is second, but by the moves the first player wins.',
        'Line 3: winner is required, since the moves do not end the game.',
        'Nothing was recorded.',
      ),
    );
  });

  it.each([[['Ada']], [['Ola', 'Ada']]])(
    'refuses the old names of %j, whose games are recorded',
    async (old) => {
      const club = await newClub('Ola', 'Ada');
      const games = ['Ola,Ada,1212121,2025-10-17'];
      await club.record(lines(HEADER, ...games));
      for (const { id, name } of club.players)
        if (old.includes(name)) await club.admin.renamePlayer(id, `${name} Lis`);
      const head = await club.admin.head();

      for (const flags of [['--enrol'], []]) {
        const { code, stderr } = await club.record(lines(HEADER, 'Ada,Eve,44,,draw', ...games), ...flags);
        expect([code, stderr]).toEqual([
          1,
          expect.stringContaining(
            'Line 3: "Ada" may be the old name of "Ada Lis", who has this game already. If so, write the present name. If not, enrol "Ada" first.',
          ),
        ]);
      }
      expect(await club.admin.head()).toEqual(head);
      expect((await club.record(lines(HEADER, 'Ada Lis,Eve,44,,draw'), '--enrol')).code).toBe(0);
    },
  );

  it("refuses a merged account's games under the name of the one that is kept", async () => {
    const club = await newClub('Ola', 'Tom', 'Tommy');
    const [, tom, tommy] = club.players;
    const game = (name, day) => `Ola,${name},,2025-10-${day},draw`;
    await club.record(lines(HEADER, game('Tommy', 17)));
    await club.admin.merge(tommy.id, tom.id);

    expect(await club.record(lines(HEADER, game('Tom', 17), game('Tom', 24)))).toEqual(
      refused(
        'Line 2: This game is recorded already for "Tommy", who is merged with "Tom". Write "Tommy" on this line or, if it is another game, give it a time.',
        'Nothing was recorded.',
      ),
    );
    expect(await club.record(lines(HEADER, game('Tommy', 17), game('Tom', 17), game('Tom', 24)))).toEqual(
      printed('Recorded 2 games (0 unrated); 1 was there already.'),
    );
  });

  it("refuses the kept account's games under the name of one that is merged", async () => {
    const club = await newClub('Ola', 'Tom', 'Tommy');
    const [, tom, tommy] = club.players;
    const game = (name, day) => `Ola,${name},,2025-10-${day},draw`;
    await club.record(lines(HEADER, game('Tommy', 17)));
    await club.admin.merge(tom.id, tommy.id);

    expect(await club.record(lines(HEADER, game('Tom', 17), game('Tom', 24)))).toEqual(
      refused(
        'Line 2: This game is recorded already for "Tommy", who is merged with "Tom". Write "Tommy" on this line or, if it is another game, give it a time.',
        'Nothing was recorded.',
      ),
    );
    expect(await club.record(lines(HEADER, game('Tommy', 17), game('Tom', 17), game('Tom', 24)))).toEqual(
      printed('Recorded 2 games (0 unrated); 1 was there already.'),
    );
  });

  it('takes an undated game for a recorded one only in the same file, however it has grown', async () => {
    const club = await newClub('Ola', 'Tom', 'Ada');
    const [a, b, c, d] = ['Ola,Tom,1-0', 'Ada,Tom,draw', 'Tom,Ada,0-1', 'Ada,Ola,1-0'];
    const sheet = (...rows) => lines('first,second,winner,date', ...rows);
    await club.record(sheet(a, b));

    const grown = await club.record(sheet(c, b, a));
    expect(grown.stdout).toMatch(/^Recorded 1 game .*; 2 were there already/);
    expect(grown.stderr).toContain('Taken for recorded already: 2 games with no date, from line 3.');
    expect(await club.record(sheet(d, a))).toEqual(
      refused(
        'Line 3: It has no date, and the same game was recorded from another file.',
        'Nothing was recorded. If such a game is another one, give it a date. If they are the same ones, give --skip-recorded.',
      ),
    );
    expect((await club.record(sheet(d, a), '--skip-recorded')).stdout).toMatch(/^Recorded 1 game .*; 1 was/);
    expect((await club.record(sheet(`${a},2025-10-17`), '--record-anyway')).stdout).toMatch(
      /^Recorded 1 game/,
    );

    const [won] = (await club.anyone.games()).items.filter(({ result }) => !result.winner);
    await club.admin.voidGame(won.id, 'mistake');
    expect((await club.record(sheet(a, 'Ada,Tom,1-0', c))).stdout).toMatch(/^Recorded 1 game .*; 2 were/);
  });

  it("does not take next week's file for last week's", async () => {
    const club = await newClub('Ola', 'Tom');
    const directory = temporaryDirectory();
    const record = (name) => {
      writeFileSync(join(directory, name), 'first,second,winner\nOla,Tom,1-0');
      return club.start(['record', join(directory, name)]).ended;
    };

    const codes = [];
    for (const name of ['week-1.csv', 'week-2.csv', 'week-1.txt']) codes.push((await record(name)).code);

    expect(codes).toEqual([0, 1, 0]);
  });

  it('asks about a row that has gained a date, but not about a later game or one that keeps its row', async () => {
    const club = await newClub('Ola', 'Tom');
    const sheet = (...dates) =>
      lines('first,second,winner,date', ...dates.map((date) => `Ola,Tom,1-0,${date}`));
    const tomorrow = new Date(Date.now() + 86_400_000).toJSON().slice(0, 10);
    await club.record(sheet(''));

    expect(await club.record(sheet('2025-10-17', '2025-10-24'))).toEqual(
      refused(
        'Line 2: The same game was recorded with no date.',
        'Nothing was recorded. If such games are the same ones, give --skip-recorded. If they are other ones, give --record-anyway.',
      ),
    );
    const skipped = await club.record(sheet('2025-10-17', '2025-10-24'), '--skip-recorded', '--dry-run');
    expect(skipped.stdout).toMatch(/^Would record 1 game .*; 1 was/);
    expect(skipped.stderr).toContain('Taken for recorded already: 1 game in doubt, from line 2.');
    expect((await club.record(sheet(`${tomorrow} 00:01`), '--dry-run')).stdout).toMatch(/^Would record 1 /);
    expect((await club.record(sheet('', '2025-10-17'))).stdout).toMatch(/^Recorded 1 game .*; 1 was/);
  });

  it('does not double a game that was corrected, or entered by hand', async () => {
    const club = await newClub('Ola', 'Tom');
    const sheet = (...rows) => lines('first,second,winner,date', ...rows);
    await club.record(sheet('Ola,Tom,1-0,2025-10-17', 'Tom,Ola,1-0'));
    for (const { id } of (await club.anyone.games()).items)
      await club.admin.correctGame(id, { winner: 'second' });
    await club.admin.recordGame({ first: 'Ola', second: 'Tom', winner: 'draw', playedAt: '2025-10-24' });

    expect(await club.record(sheet('Ola,Tom,0-1,2025-10-17'))).toEqual(
      printed('Recorded 0 games (0 unrated); 1 was there already.'),
    );
    expect(await club.record(sheet('Tom,Ola,0-1', 'Ola,Tom,draw,2025-10-24'))).toEqual(
      refused(
        'Line 2: It has no date, and a recorded game was corrected to the same.',
        'Line 3: The same game is recorded already for that day.',
        'Nothing was recorded. If such games are the same ones, give --skip-recorded. If they are other ones, give --record-anyway.',
      ),
    );
    expect(
      await club.record(
        sheet('Ola,Tom,1-0,2025-10-17', 'Ola,Tom,0-1,2025-10-17', 'Ola,Tom,draw,2025-10-24 19:00'),
      ),
    ).toEqual(printed('Recorded 2 games (0 unrated); 1 was there already.'));
  });

  it('asks about a corrected row that is read in another zone', async () => {
    const club = await newClub('Ola', 'Tom');
    const sheet = (winner) => lines('first,second,winner,date', `Ola,Tom,${winner},2025-10-17 18:30`);
    await club.record(sheet('draw'), '--tz', 'Europe/Warsaw');
    await club.admin.correctGame((await club.anyone.games()).items[0].id, { winner: 'second' });

    expect((await club.record(sheet('second'), '--tz', 'Europe/Warsaw')).stdout).toMatch(/^Recorded 0 /);
    expect((await club.record(sheet('second'))).stderr).toContain(
      'Line 2: A game of about that time was corrected to the same.',
    );
  });

  it('reads a workbook as it does the same results with slashed dates', async () => {
    const club = await newClub('Ola', 'Tom');
    const header = ['first', 'second', 'winner', 'date'];
    const June = [header, ['Ola', 'Tom', '1-0', new Date('2025-06-01T18:30Z')]];
    const book = workbook({ Notes: [['Bring boards']], June });

    expect(await club.record(book)).toEqual(
      refused('The workbook has several sheets: "Notes", "June". Name one with --sheet.'),
    );
    expect((await club.record(book, '--sheet', 'June')).stdout).toMatch(/^Recorded 1 game/);
    expect(
      await club.record(lines(header, 'Ola,Tom,1-0,06/01/2025 18:30'), '--date-order', 'month-first'),
    ).toEqual(printed('Recorded 0 games (0 unrated); 1 was there already.'));
    expect((await club.record(book, '--date-order', 'first')).code).toBe(2);
  });

  it('keeps the links if it is cut short, and is finished by running it again', async () => {
    const club = await newClub();
    const file = lines(HEADER, ...Array(700).fill('Ola,Tom,1212121'));
    const first = club.start(['record', '-', '--enrol', '--json']);
    void first.pipe(file);
    await eventually(async () => expect((await club.admin.head()).position).toBeGreaterThan(10));

    const { code, stdout, stderr } = await first.signal('SIGINT');
    const again = JSON.parse((await club.record(file, '--json')).stdout);

    const players = await Promise.all(
      JSON.parse(stdout).enrolled.map(({ token }) => club.anyone.withToken(token).me()),
    );
    expect([code, players.map(({ name }) => name)]).toEqual([130, ['Ola', 'Tom']]);
    expect(stderr).toContain('not printed again, so keep that output: add to it with >>');
    expect(again.known).toBeGreaterThan(0);
    expect(again).toEqual({
      dryRun: false,
      recorded: 700 - again.known,
      known: again.known,
      unrated: 0,
      skipped: {},
      enrolled: [],
    });
    expect((await club.anyone.playerStats('Ola')).wins).toBe(700);
  });

  it.each(['comma', 'semicolon'])(
    "gives another club the same ranking from Fourfold's own CSV (%s)",
    async (dialect) => {
      const [home, away] = [await newClub(), await newClub()];
      const players = [];
      for (const name of ['=Ola', 'Hill, "Tom";-x', 'Róża', 'Gone']) players.push(await home.register(name));
      const [ola, tom, rose, gone] = players;
      await home.play(ola, tom, FIRST_WINS);
      await home.play(tom, rose, FIRST_WINS, { color: 'green' });
      await home.play(rose, ola, [12, 1, 12, 1, 12, 1, 12], { columns: 12 });
      await home.play(rose, tom, FIRST_WINS, { rated: false });
      await ola.resign((await home.play(ola, rose, [4, 4, 4])).id);
      await home.admin.adjudicate((await home.play(ola, tom, [4, 4])).id, 'draw');
      await home.admin.voidGame((await home.play(ola, tom, FIRST_WINS)).id, 'mistake');
      await home.admin.cancelGame((await home.play(ola, tom, [1])).id);
      await home.play(ola, tom, [1]);
      await home.play(gone, tom, FIRST_WINS, { rated: false });
      await home.admin.erase(gone.id);
      const csv = Buffer.from(
        await (await fetch(`${home.url}/v1/games?format=csv&dialect=${dialect}`)).arrayBuffer(),
      );
      const skipped = 'Skipped: 1 unfinished, 1 cancelled, 1 voided, 1 with an erased player.';

      expect((await away.record(csv, '--enrol')).stderr).toBe(
        lines(skipped, 'Enrolled 3 players.', 'Recorded 6 games (1 unrated); 0 were there already.'),
      );

      const ranking = async ({ anyone }) =>
        (await anyone.ranking()).items.map(({ player, ...figures }) => [player.name, figures]);
      expect(await ranking(away)).toEqual(await ranking(home));
      expect(await verified(away.admin)).toMatchObject({ ok: true, findings: [] });
      const contradicted = csv.toString().replace(/([,;])red\1(?=.*1 2 1 2 1 2 1)(?!.*\1red\1)/g, '$1draw$1');
      expect((await away.record(contradicted)).stderr).toContain('winner is draw, but by the moves');
      await home.admin.renamePlayer(rose.id, 'Rose');
      for (const club of [home, away])
        expect(await club.record(csv)).toEqual(
          printed(skipped, 'Recorded 0 games (0 unrated); 6 were there already.'),
        );
    },
  );
});
