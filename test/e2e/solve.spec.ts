import { describe, expect, it } from '@jest/globals';
import { setTimeout } from 'node:timers/promises';
import { command } from '../support/command.js';
import { startService } from '../support/service.js';

const solve = (input, ...args) => command(['solve', ...args], {}).pipe(input);
const solved = (stdout) => ({ code: 0, stdout, stderr: '' });

describe('fourfold solve', () => {
  it('scores each line, as Windows saves it, and reports those that are no position', async () => {
    expect(await solve('\ufeff4455\r\n\r\n 44553 -7\r\n48\r\n1111111\r\n12121213\r\nfour\r\n121212')).toEqual(
      {
        code: 1,
        stdout: '4455 18\n44553 -18\n121212 18\n',
        stderr: `Line 4: There is no column 8. Choose one from 1 to 7.
Line 5: Column 1 is full. Open columns: 2, 3, 4, 5, 6, 7.
Line 6: The game is over: move 7 wins it. Leave that out to solve the position before.
Line 7: A position is the columns played, like 4453, 4 4 5 3 or [4,4,5,3].
4 lines could not be solved.
`,
      },
    );
  });

  it('reads UTF-16, as PowerShell writes it', async () => {
    expect((await solve(Buffer.from('\ufeff4455\r\n44553\r\n', 'utf16le'))).stdout).toBe(
      '4455 18\n44553 -18\n',
    );
  });

  it('reads a byte-order mark that arrives in halves', async () => {
    const bytes = Buffer.from('\ufeff4455\n', 'utf16le');
    const solving = command(['solve'], {});

    solving.press(bytes.subarray(0, 1));
    await setTimeout(200);

    expect((await solving.pipe(bytes.subarray(1))).stdout).toBe('4455 18\n');
  });

  it('takes no second column for a score, and shortens the line for a small board', async () => {
    expect(await solve('2 2\n2 0\n', '--columns', '3', '--rows', '3')).toEqual({
      code: 1,
      stdout: '2 0\n',
      stderr: expect.stringContaining('Line 1: 2 may be a score or more moves'),
    });
    expect(await solve('2 2\n', '--columns', '3', '--rows', '3')).toEqual(solved('22 0\n'));
  });

  it('takes other boards, as far as it can solve them', async () => {
    expect((await solve('1\n', '--columns', '4', '--rows', '4', '--json')).stdout).toBe(
      '{"position":"1","score":0}\n',
    );
    expect(await solve('', '--columns', '9', '--rows', '7')).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('too large'),
    });
  });
});

describe('with --outcome', () => {
  it('answers for the first moves too, and reads its own answers back', async () => {
    const answers = '4 loss\n3 draw\n1 win\n4455 win\n444455553 loss\n';

    expect(await solve('4\n3\n1\n4455\n444455553\n', '--outcome')).toEqual(solved(answers));
    expect(await solve(answers, '--outcome')).toEqual(solved(answers));
    expect(await solve('[]', '--outcome', '--json')).toEqual(solved('{"position":"","outcome":"win"}\n'));
  });
});

describe('a pasted position', () => {
  it.each([
    '4 4 5 5',
    '4,4,5,5',
    '4, 4, 5, 5,',
    '4;4;5;5',
    '4\t4\t5\t5',
    '4-4-5-5',
    '44 55',
    '"4 4 5 5"',
    '４４５５',
    '4\u00a04\u00a05\u00a05',
    '[4,4,5,5]',
    '"moves": [4, 4, 5, 5],',
    '[\n  4,\n  4,\n  5,\n  5\n]',
    '4455 18',
    '4455,18,,',
    '4 4 5 5 18',
    '4455 \u22123',
    '{"position":"4455","score":18}',
    'moves\n4455',
    'sep=;\nName;Moves\n"Lis; Ewa";4 4 5 5\n;\n',
  ])('is read from %j', async (text) => {
    expect(await solve(text)).toEqual(solved('4455 18\n'));
  });

  it('is read from the service’s own JSON and CSV, on the board that they name', async () => {
    const service = await startService();
    const players = [await service.register(), await service.register()];
    const { id } = await service.play(...players, [4, 4, 5, 5]);
    const read = async (path) => (await fetch(`${service.url}/v1/games${path}`)).text();
    const game = await read(`/${id}`);

    for (const text of [
      game,
      JSON.stringify(JSON.parse(game), null, 2),
      await read(''),
      await read('?format=csv'),
    ]) {
      expect(await solve(text)).toEqual(solved('4455 18\n'));
      expect(await solve(text, '--columns', '8')).toEqual({
        code: 1,
        stdout: '',
        stderr: expect.stringContaining('--columns 7 --rows 6 --connect 4'),
      });
    }
  });

  it('loses no part of its line', async () => {
    expect(await solve('1212 33 2\n121 212\n', '--outcome')).toEqual(
      solved(expect.stringMatching(/^1212332 \w+\n121212 win\n$/)),
    );
    expect((await solve('4455 33\n', '--outcome')).stdout).toMatch(/^445533 /);
  });

  it('is refused if its last number may be a move or a score, and is not its score', async () => {
    expect(await solve('4455 3\n12121233 17\n')).toEqual({
      code: 1,
      stdout: '12121233 17\n',
      stderr: expect.stringMatching(/^Line 1: 3 may be a score or more moves.* 44553\.\n/),
    });
  });

  it('has a score left out only if it is right, or cannot be moves', async () => {
    expect(await solve('4455 18\n44553 -7\n', '--outcome')).toEqual(solved('4455 win\n44553 loss\n'));
    expect(await solve('4455 3\n44553 -7\n')).toEqual({
      code: 1,
      stdout: '44553 -18\n',
      stderr: expect.stringMatching(/^Line 1: /),
    });
    expect(await solve('1 2\n3 0\n4 -1\n', '--outcome')).toEqual(solved('1 win\n3 draw\n4 loss\n'));
  });

  it.each([
    ['33 10\n33 21\n', ''],
    ['44 11\n44 12\n44 win\n', '44 win\n'],
    ['44 10\n', ''],
    ['[4,4,-1]', ''],
    ['[\n4\n', ''],
    ['3 0\n3 3\n3 3 2\n', ''],
    ['{"id":"waiting","moves":[]}', ''],
  ])('is not guessed at in %j', async (text, stdout) => {
    expect(await solve(text, '--outcome')).toEqual({
      code: 1,
      stdout,
      stderr: expect.stringMatching(/^Line \d\b/),
    });
  });

  it('is read from JSON over several lines, one document after another, and across a pause', async () => {
    const solving = command(['solve'], {});

    solving.type('{', '"name": "[a",', '"moves": [', '4,');
    await setTimeout(200);

    expect(await solving.pipe('4, 5, 5]\n}\n"moves": [\n4, 4, 5,\n5, 3\n],\n')).toEqual(
      solved('4455 18\n44553 -18\n'),
    );
  });

  it('is answered before the input ends', async () => {
    const solving = command(['solve'], {});

    solving.type('4455');
    await solving.prints(/4455 18/);

    expect(await solving.pipe('44553')).toEqual(solved('4455 18\n44553 -18\n'));
  });
});

describe('a file that counts from 0', () => {
  const FILE = '3344\n010101\n33442\n';

  it('gets no scores, also for the lines before its first 0', async () => {
    expect(await solve(FILE)).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^Line 2 has a column 0.*--from-zero.*\n$/),
    });
  });

  it('is read with --from-zero, and answered in its own numbers', async () => {
    expect(await solve(`${FILE}37\n0000000\n`, '--from-zero')).toEqual({
      code: 1,
      stdout: '3344 18\n010101 18\n33442 -18\n',
      stderr: `Line 4: There is no column 7. Choose one from 0 to 6.
Line 5: Column 0 is full. Open columns: 1, 2, 3, 4, 5, 6.
2 lines could not be solved.
`,
    });
  });

  it('is told from one with a slip in it, which uses the last column', async () => {
    expect(await solve('767676\n440\n171717\n')).toEqual({
      code: 1,
      stdout: '767676 18\n171717 18\n',
      stderr: expect.stringMatching(/^Line 2: There is no column 0.*--from-zero/),
    });
  });
});
