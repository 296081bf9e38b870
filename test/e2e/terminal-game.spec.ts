import { beforeAll, describe, expect, it } from '@jest/globals';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { atEnd } from '../support/cleanup.js';
import { command } from '../support/command.js';
import { dataDirectory, temporaryDirectory } from '../support/directories.js';
import { freePort } from '../support/ports.js';
import { fourfold } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { FIRST_WINS, refusal, startService } from '../support/service.js';

const GAME_ID = /[0-9a-f]{8}-[0-9a-f-]{27}/;
const lines = (...typed) => `${typed.join('\n')}\n`;

let service, env;

beforeAll(async () => {
  service = await startService();
  env = { FOURFOLD_URL: service.url, FOURFOLD_DATA_DIR: temporaryDirectory() };
});

const play = (...args) => command(['play', ...args], env);
const elsewhere = (...args) =>
  command(['play', ...args], { ...env, FOURFOLD_DATA_DIR: temporaryDirectory() });

describe('two people at one keyboard', () => {
  it('play to a result and the ranking, and are asked again after each mistake', async () => {
    const typed = lines('Ola', 'ola', 'Jan', 'blue', ' G ', '1', 'tw0', '1', '1', '4', '2');

    expect(await play('--columns', '3', '--rows', '2', '--connect', '2').pipe(typed)).toEqual({
      code: 0,
      stderr: '',
      stdout: `First player's name: Ola
Second player's name: ola
Ola is playing already. Give another name.
Second player's name: Jan
Ola, red or green? [red] blue
Type red or green.
Ola, red or green? [red] G

| . . . |
| . . . |
  1 2 3
Jan (red) joined the game. Ola (green) to move.
Ola, column (1-3): 1

| . . . |
| G . . |
  1 2 3
Ola (green) dropped a disc in column 1. Jan (red) to move.
Jan, column (1-3): tw0
That is not a column. Type a number from 1 to 3, or "draw", "resign" or "quit".
Jan, column (1-3): 1

| R . . |
| G . . |
  1 2 3
Jan (red) dropped a disc in column 1. Ola (green) to move.
Ola, column (1-3): 1
Column 1 is full. Open columns: 2, 3.
Ola, column (1-3): 4
There is no column 4. Choose one from 1 to 3.
Ola, column (1-3): 2

| R . . |
| G G . |
  1 2 3
Ola (green) dropped a disc in column 2. Ola (green) wins with 2 in a line.

  Rank  Points  Played    Wins   Draws  Losses  Rating  Player
     1       3       1       1       0       0  1662.3  Ola
     2       0       1       0       0       1  1337.7  Jan
`,
    });
  });

  it('are remembered next time, from a file as Windows saves it', async () => {
    const { code, stdout } = await play().pipe('\ufeffOLA\r\nJan\r\n\r\n4\r\n4\r\n4\r\nResign');

    expect(code).toBe(0);
    expect(stdout).toContain('Jan (green) resigned. Ola (red) wins.');
    expect(stdout).toContain('     1       6       2       2       0       0  1720.3  Ola');
  });

  it('can keep a game out of the ranking', async () => {
    const before = await service.anyone.ranking();

    expect((await play('--unrated').pipe(lines('Ola', 'Jan', 'red', 4, 4, 'resign'))).code).toBe(0);
    expect(await service.anyone.ranking()).toEqual(before);
  });

  it('are told why a name will not do, and can paste a token, which is not shown', async () => {
    const { token } = await service.register('Eva');

    const { stdout } = await play().pipe(lines('Eva', '..', 'a\u001b[2J', `ff_${'x'.repeat(43)}`, token));

    expect(stdout.split('\n').filter((line) => !line.startsWith('First'))).toEqual([
      'The name "Eva" is taken. Choose another. If it is yours, type its code or paste its token.',
      ...Array(2).fill(expect.stringMatching(/^A name .*must be 1 to 40 printable characters/)),
      'That token is not known on this server.',
      "Second player's name: ",
      '',
    ]);
    expect([stdout.includes(token), stdout.includes('\u001b')]).toEqual([false, false]);
    expect((await play().pipe(lines('Eva', 'Jan', 'red', 'resign'))).code).toBe(0);
  });

  it('can give a card’s code or link, and a mistyped code becomes no name', async () => {
    const lettersOnly = { code: 'ABCDE-FGHJK-MNPQR', linkSecret: 'b'.repeat(43) };
    await service.admin.enrol(['Coda'], undefined, [lettersOnly]);
    const { code, linkSecret } = await service.admin.createPlayer('Lina');
    const link = `${service.url}/#/account?link=${linkSecret}`;

    const { stdout } = await play('--unrated').pipe(
      lines('7g2km q9xwd 4bt0', link, link, code, 'abcde fghjk mnpqr', 'red', 'resign'),
    );

    expect(stdout).toMatch(
      /That code is not known[^]*That link has been used[^]*Lina is playing already[^]*Coda/,
    );
    expect([linkSecret, code, '7g2km'].filter((secret) => stdout.includes(secret))).toEqual([]);
  });

  it.each([
    ['quit', 0, 'Stopped.', (game) => game.pipe('quit\n')],
    ['Ctrl-C', 130, 'Stopped.', (game) => game.signal('SIGINT')],
    ['the end of the input', 1, 'The input ended before the game did.', (game) => game.pipe('')],
  ])('can leave by %s, and go on later', async (_, exitCode, sentence, leave) => {
    const game = play();
    game.type('Ola', 'Jan', 'red', '4');
    await game.prints(/Jan, column/);

    const { code, stderr } = await leave(game);

    const [id] = GAME_ID.exec(stderr);
    expect([code, stderr]).toEqual([
      exitCode,
      `${sentence} The game is kept. To go on:\n  fourfold play --resume ${id} --url ${service.url}\n`,
    ]);
    expect((await elsewhere('--resume', id).ended).stderr).toContain('Use --join for it.');
    expect((await play('--resume', id).pipe(lines('5', 'resign'))).code).toBe(0);
    expect(await service.anyone.game(id)).toMatchObject({ moves: [4, 5], result: { winner: 'green' } });
  });

  it('can decline a draw, and agree to one', async () => {
    const { stdout } = await play().pipe(
      lines('Ola', 'Jan', 'red', 'accept', 'draw', 4, 'decline', 'draw', 4, 'Draw', 'accept'),
    );

    expect(
      stdout
        .split('\n')
        .filter((line) => /^[A-Z]/.test(line))
        .slice(4),
    ).toEqual([
      'Ola, column (1-7): accept',
      'Your opponent has no offer of a draw standing. You can make one.',
      'Ola, column (1-7): draw',
      'Jan (green) joined the game. Ola (red) offers a draw. Ola (red) to move.',
      'Jan, accept or decline? 4',
      'Type "accept" or "decline".',
      'Jan, accept or decline? decline',
      'Jan (green) joined the game. Ola (red) to move.',
      'Ola, column (1-7): draw',
      'You have offered a draw already. Wait for the next move.',
      'Ola, column (1-7): 4',
      'Ola (red) dropped a disc in column 4. Jan (green) to move.',
      'Jan, column (1-7): Draw',
      'Ola (red) dropped a disc in column 4. Jan (green) offers a draw. Jan (green) to move.',
      'Ola, accept or decline? accept',
      'The players agreed to a draw. The game is unrated, since it ended before both players had dropped a disc.',
    ]);
  });

  it('see the time left, and the flag fall while one of them thinks', async () => {
    const game = play('--clock', '2 + 1', '--unrated');

    game.type('Ola', 'Jan', 'red', 4, 4);

    const { code, stdout } = await game.ended;
    expect(code).toBe(0);
    expect(stdout).toMatch(/Time left: red 0:02, green 0:02.\n.*\nOla \(0:0\d\), column/);
    expect(stdout).toMatch(/Time left: red 0:00, green 0:0\d.\nOla \(red\) ran out of time/);
  });

  it('keep a card’s sign-in only on a computer of their own, and resume with the code', async () => {
    const [own, visitor] = [
      await service.admin.createPlayer('Owner'),
      await service.admin.createPlayer('Visitor'),
    ];
    const here = { ...env, FOURFOLD_DATA_DIR: temporaryDirectory() };
    const game = command(['play', '--unrated'], here, { isTTY: true });
    game.type(own.code, 'y', visitor.code, '', 'red', 'quit');
    const [id] = GAME_ID.exec((await game.ended).stderr);

    expect((await service.anyone.game(id)).players.green.name).toBe('Visitor');
    expect((await service.anyone.withToken(visitor.token).tokens()).items).toHaveLength(1);
    const { stdout } = await command(['play'], here).pipe(lines('Owner', 'Visitor'));
    expect(stdout.match(/The name "\w+" is taken/g)).toEqual(['The name "Visitor" is taken']);

    const resumed = command(['play', '--resume', id], here, { isTTY: true });
    resumed.type(visitor.code, 'n', 'resign', '');
    expect(await resumed.ended).toMatchObject({ code: 0, stdout: expect.stringContaining('resigned') });
  });

  it('are asked for a rematch on a keyboard, in which the other begins', async () => {
    const game = command(['play', '--unrated'], { ...env, NO_COLOR: '1' }, { isTTY: true });

    game.type('Ola', 'Jan', 'red', 'resign', 'y', 'resign', '');

    const { code, stdout } = await game.ended;
    expect(code).toBe(0);
    expect(stdout).toMatch(/Ola \(red\) resigned[^]*Rematch\?[^]*Jan \(green\) resigned[^]*Rematch\?/);
  });

  it('can quit at any question, without becoming a player of that name', async () => {
    expect(await play().pipe(lines('Quit'))).toMatchObject({ code: 0, stderr: 'Stopped.\n' });
    expect(await refusal(service.anyone.player('quit'))).toBe('404 player-not-found');
  });

  it('can leave by Ctrl-C while the server does not answer', async () => {
    const wire = await startProxy(service.url);
    const game = play('--url', wire.url);
    wire.swallow('/moves');
    game.type('Ola', 'Jan', 'red', '4');
    await game.prints(/column \(1-7\): 4/);

    expect(await game.signal('SIGINT')).toMatchObject({
      code: 130,
      stderr: expect.stringContaining('--resume'),
    });
  });

  it('are told to go on with npm, if that is how they began', async () => {
    const game = command(['play'], { ...env, npm_lifecycle_event: 'play' });

    expect((await game.pipe(lines('Ola', 'Jan', 'red', 'quit'))).stderr).toContain(
      'npm run play -- --resume',
    );
  });
});

describe('a remote game', () => {
  async function host(...args) {
    const terminal = play(...args);
    terminal.type('Ola', 'red');
    const [, id] = await terminal.prints(/fourfold play --join (\S+) --url http/);
    return [terminal, id];
  }

  it('is played from two terminals, each seeing the other’s moves', async () => {
    const [first, id] = await host('--online');

    const ends = await Promise.all([
      first.pipe(lines(1, 1, 1, 1)),
      elsewhere('--join', id).pipe(lines('Piotr', 2, 2, 2)),
    ]);

    for (const { code, stdout } of ends) {
      expect(code).toBe(0);
      expect(stdout).toMatch(
        /Piotr \(green\) dropped a disc in column 2[^]*Ola \(red\) wins with 4 in a line[^]*Piotr/,
      );
    }
    expect((await service.anyone.game(id)).moves).toEqual(FIRST_WINS);
  });

  it('can be left and joined again, and shows a resignation that came while a player thought', async () => {
    const rival = await service.register('Rival');
    const [first, id] = await host('--invite', 'rival');
    expect(await elsewhere('--join', id).pipe(lines('Stranger'))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('reserved'),
    });
    await rival.joinGame(id);
    await first.prints(/Ola, column/);
    expect((await first.signal('SIGINT')).stderr).toContain(`fourfold play --join ${id}`);

    const again = play('--join', id);
    again.type('Ola');
    await again.prints(/Ola, column/);
    await rival.resign(id);

    expect(await again.pipe(lines(4))).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Rival (green) resigned.'),
    });
  });

  it('is found by a quick match, drawn by agreement, and played again', async () => {
    const rival = await service.register();
    const terminal = play('--quick', '--clock', '10m');
    terminal.type('Ola');
    await terminal.prints(/Ola \(red\) is waiting for an opponent/);

    const { id } = await rival.quickMatch({ clock: { initialSeconds: 600 } });
    await rival.draw(id, 'offer');
    await terminal.prints(/offers a draw.*\nType "accept" or "decline"/);
    expect((await terminal.pipe(lines('accept'))).stdout).toContain('The players agreed to a draw.');

    const again = play('--rematch', id);
    again.type('Ola', 'resign');
    await again.prints(/is waiting for Player/);
    await rival.dropDisc((await rival.rematch(id)).id, 4);
    expect(await again.ended).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Ola (red) resigned.'),
    });
  });

  it('waits for a quick match only until its player is paired elsewhere', async () => {
    const [player, rival] = [await service.register(), await service.register()];
    const terminal = play('--quick', '--clock', '11m');
    terminal.type(player.token);
    await terminal.prints(/is waiting for an opponent/);

    for (const client of [rival, player]) await client.quickMatch({ columns: 13 });

    expect((await terminal.ended).stdout).toContain('The game is cancelled.');
  });

  it('can be aborted before both have moved', async () => {
    const { id } = await (await service.register()).createGame();
    const terminal = command(['play', '--join', id], env, { isTTY: true });

    terminal.type('Ola', 'abort');

    expect((await terminal.ended).stdout).toContain('Ola (green) aborted the game.');
  });

  it('on a keyboard takes no column out of turn, but a word, and declines a rematch on leaving', async () => {
    const rival = await service.register();
    const { id } = await rival.createGame();
    const terminal = command(['play', '--join', id], env, { isTTY: true });

    terminal.type('Ola', 3, 'resign');
    await terminal.prints(/It is not your turn[^]*Rematch\?/);
    const rematch = await rival.rematch(id);

    expect((await terminal.pipe(lines('n'))).code).toBe(0);
    expect([(await rival.game(id)).moves, (await rival.game(rematch.id)).status]).toEqual([[], 'cancelled']);
  });

  it('on a keyboard keeps half a number through an offer of a draw, and declines a rematch on Ctrl-C', async () => {
    const rival = await service.register();
    const { id } = await rival.createGame({ columns: 12 });
    const terminal = command(['play', '--join', id], env, { isTTY: true });
    terminal.type('Ola');
    await terminal.prints(/to move/);
    await rival.dropDisc(id, 4);
    await terminal.prints(/Ola, column/);

    terminal.press('1');
    await rival.draw(id, 'offer');
    await terminal.prints(/offers a draw/);
    terminal.type('2', 'resign');
    await terminal.prints(/Rematch\?/);
    const rematch = await rival.rematch(id);

    expect((await terminal.signal('SIGINT')).code).toBe(130);
    expect([(await rival.game(id)).moves, (await rival.game(rematch.id)).status]).toEqual([
      [4, 12],
      'cancelled',
    ]);
  });

  it('follows the stream without polling, and tells how to go on when the server has gone', async () => {
    const rival = await service.register();
    const { id } = await rival.createGame();
    const wire = await startProxy(service.url);
    const terminal = play('--join', id, '--url', wire.url);
    terminal.type('Ola');
    await terminal.prints(/to move/);
    wire.swallow(`GET /v1/games/${id} `);

    await rival.dropDisc(id, 4);
    await terminal.prints(/Ola, column/);
    wire.goDown();

    expect(await terminal.ended).toMatchObject({ code: 1, stderr: expect.stringContaining(`--join ${id}`) });
  });

  it.each([
    ['Ctrl-C', 130, (waiting) => waiting.signal('SIGINT')],
    ['closing the terminal', 130, (waiting) => waiting.signal('SIGHUP')],
    ['the end of the input', 1, (waiting) => waiting.pipe('')],
  ])('is withdrawn by %s while nobody has joined', async (_, code, leave) => {
    const [waiting, id] = await host('--online');

    expect(await leave(waiting)).toEqual({
      code,
      stdout: expect.stringContaining('That address works on this machine only.'),
      stderr: expect.stringContaining('. Nobody had joined, so the game is cancelled.\n'),
    });
    expect((await service.anyone.game(id)).status).toBe('cancelled');
  });
});

describe('a mistake on the command line is told before any question', () => {
  it.each([
    [['--connect', '9'], 2, 'the line to win must be from 2 to 7 discs long'],
    [['--rows', 'six'], 2, 'It must be a whole number from 1.'],
    [['--clock', '3:00'], 2, '90, 3m+2 or 1h'],
    [['--join', 'x', '--rows', '5'], 2, 'cannot be used with'],
    [['--url', 'ftp://club.example'], 2, 'take an address like http://127.0.0.1:3000.'],
    [['--join', 'nothing'], 1, 'There is no game with that id.'],
    [['--invite', 'Nobody'], 1, 'There is no player with that id or name.'],
  ])('%j', async (args, code, sentence) => {
    expect(await play(...args).ended).toEqual({
      code,
      stdout: '',
      stderr: expect.stringContaining(sentence),
    });
  });

  it('a server that is not there', async () => {
    const address = `127.0.0.1:${await freePort()}`;

    expect(await play('--url', address).ended).toEqual({
      code: 1,
      stdout: '',
      stderr: `No answer from Fourfold at http://${address}: connect ECONNREFUSED ${address}.\n`,
    });
  });
});

describe('fourfold ranking', () => {
  it('prints the table, and says if there is more', async () => {
    const { total } = await service.anyone.ranking();

    expect(
      (await command(['ranking', '--limit', '1', '--url', `${service.url}/v1/`], {}).ended).stdout,
    ).toMatch(new RegExp(`^  Rank .* Player\n     1 .* \\w+\n1 of ${total} players shown.\n$`));
  });

  it('takes the ranking’s parameters', async () => {
    const flags = [
      '--sort',
      'rating',
      '--board',
      '7x6x4',
      '--from',
      '2020-01-01',
      '--around',
      'jan',
      '--limit',
      '1',
    ];

    expect((await command(['ranking', ...flags], env).ended).stdout).toMatch(/Player\n.* Jan\n1 of/);
    expect((await command(['ranking', '--to', '2020-01-01'], env).ended).stdout).toBe(
      'Nobody has finished a rated game that counts here.\n',
    );
  });

  it('prints JSON, from the server that runs on this machine', async () => {
    const { items, total } = await service.anyone.ranking();

    const { stdout, stderr } = await command(['ranking', '--json'], { PORT: new URL(service.url).port })
      .ended;

    expect([JSON.parse(stdout), stderr]).toEqual([{ items, total }, '']);
  });
});

it('in a closed club, players paste a token once, and are then known by name and shown the ranking', async () => {
  const club = await startService({ FOURFOLD_REGISTRATION: 'admin', FOURFOLD_READS: 'players' });
  const tokens = [(await club.admin.createPlayer('Ada')).token, (await club.admin.createPlayer('Bo')).token];
  const member = { FOURFOLD_URL: club.url, FOURFOLD_DATA_DIR: temporaryDirectory() };
  expect((await command(['ranking'], member).ended).code).toBe(1);

  const first = await command(['play'], member).pipe(lines('Ada', ...tokens, 'red', 4, 4, 'resign'));
  const second = await command(['play'], member).pipe(lines('Ada', 'Bo', 'red', 4, 4, 'resign'));

  expect(first.stdout).toContain('Ask an admin to register you. Then type the code on your card.');
  expect([first.code, second.code]).toEqual([0, 0]);
  expect((await command(['ranking'], member).ended).stdout).toMatch(/1 +6 +2 +2 +0 +0 +1720.3 +Bo/);
});

it('tells its version', async () => {
  expect((await fourfold(['--version']).ended).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

describe('with no server running', () => {
  const FOURFOLD_DATA_DIR = dataDirectory();

  it('a game starts the embedded one, whatever DATABASE_URL says, and stops it at the end', async () => {
    const PORT = String(await freePort());
    const game = fourfold(['play'], { PORT, FOURFOLD_DATA_DIR, DATABASE_URL: 'of another program' });

    game.stdin.end(lines('Ola', 'Jan', 'red', ...FIRST_WINS));

    expect(await game.ended).toEqual({
      code: 0,
      stdout: expect.stringContaining('Ola (red) wins with 4 in a line.'),
      stderr: 'No server is running here, so starting the embedded one for now.\n',
    });
  });

  it('the ranking does too, on another port if some other program has the usual one', async () => {
    const other = createServer((_, response) =>
      response.setHeader('content-type', 'application/json').end('{}'),
    );
    await once(other.listen(0, '127.0.0.1'), 'listening');
    atEnd(() => other.close());

    const { stdout } = await command(['ranking'], { PORT: String(other.address().port), FOURFOLD_DATA_DIR })
      .ended;

    expect(stdout).toContain('     1       3       1       1       0       0  1662.3  Ola');
  });
});
