import { beforeAll, describe, expect, it, jest } from '@jest/globals';
import { setTimeout } from 'node:timers/promises';
import { COMPUTER_ID } from '#contract';
import { SearchPool } from '../../libs/computer/src/search-pool.js';
import { verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, FIRST_WINS, refusal, startService } from '../support/service.js';

let service, ola, jan;

beforeAll(async () => {
  service = await startService();
  [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
});

const afterMoves = (client, id, count) =>
  eventually(async () => {
    const game = await client.game(id);
    expect(game.moves).toHaveLength(count);
    return game;
  });

describe('the computer', () => {
  it.each([
    ['easy', {}],
    [' Medium', { columns: 30, rows: 20, connect: 5 }],
    ['hard', { color: 'green', clock: { initialSeconds: 5 } }],
  ])('takes its seat at once, and answers a move at level %j', async (computer, terms) => {
    const game = await ola.createGame({ computer, ...terms });
    expect(game).toMatchObject({ status: 'playing', rated: false, computer: computer.trim().toLowerCase() });
    expect(Object.values(game.players)).toContainEqual({ id: COMPUTER_ID, name: 'Computer' });

    await ola.dropDisc(game.id, 4);

    expect((await afterMoves(ola, game.id, 2)).turn).toBe(game.first);
    expect((await service.admin.audit(game.id)).items[3]).toMatchObject({
      actor: COMPUTER_ID,
      actorName: 'Computer',
    });
  });

  it('moves first in a rematch, and wins a board that is won for the first player', async () => {
    const { id } = await ola.resign(
      (await ola.createGame({ computer: 'hard', columns: 4, rows: 4, connect: 3 })).id,
    );

    const rematch = await ola.rematch(id);

    let last;
    for await ({ game: last } of ola.watchGame(rematch.id)) {
      if (last.result) break;
      if (last.turn === 'red') await refusal(ola.dropDisc(last.id, 1 + last.board[0].indexOf('.')));
    }
    expect(last.result).toMatchObject({ winner: 'green', reason: 'line' });
    expect((await ola.ranking()).total).toBe(0);
  });

  it('thinks only once about a move, though a draw is offered meanwhile', async () => {
    const searches = jest.spyOn(SearchPool.prototype, 'move');
    const { id } = await ola.dropDisc((await ola.createGame({ computer: 'hard' })).id, 4);
    await eventually(() => expect(searches).toHaveBeenCalled());

    await ola.draw(id, 'offer');

    await afterMoves(ola, id, 2);
    expect(searches).toHaveBeenCalledTimes(1);
    searches.mockRestore();
  });

  it('spends no thought on the turn that a retry tells of', async () => {
    const { id } = await ola.createGame({ computer: 'easy' });
    await ola.dropDisc(id, 4, { idempotencyKey: id });
    await afterMoves(ola, id, 2);
    const searches = jest.spyOn(SearchPool.prototype, 'move');

    await ola.dropDisc(id, 4, { idempotencyKey: id });
    await ola.dropDisc(id, 3);

    await afterMoves(ola, id, 4);
    expect(searches.mock.calls.map(([, moves]) => moves.length)).toEqual([3]);
    searches.mockRestore();
  });

  it('answers in many games at once', async () => {
    const games = await Promise.all(Array.from({ length: 30 }, () => ola.createGame({ computer: 'hard' })));

    await Promise.all(games.map(({ id }) => ola.dropDisc(id, 4)));

    for (const { id } of games) await afterMoves(ola, id, 2);
  });

  it('shares no seat', async () => {
    expect(await refusal(ola.createGame({ computer: 'easy', opponent: 'Jan' }))).toBe('400 invalid-request');
    expect(await refusal(jan.joinGame((await ola.createGame({ computer: 'easy' })).id))).toBe(
      '409 game-full',
    );
  });

  it('is played in the terminal', async () => {
    const terminal = command(['play', '--computer', 'Easy'], {
      FOURFOLD_URL: service.url,
      FOURFOLD_DATA_DIR: temporaryDirectory(),
    });

    expect(await terminal.pipe('Eva\nred\n4\nresign\n')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Computer \(green\) dropped a disc[^]*Computer \(green\) wins/),
    });
  });

  it('leaves a log that verifies', async () => {
    expect((await verified(service.admin)).findings).toEqual([]);
  });
});

describe('an analysis', () => {
  it('has each move’s values, best columns and mistakes, and each player’s accuracy', async () => {
    const { id } = await service.play(ola, jan, FIRST_WINS, { columns: 4, rows: 4, color: 'green' });

    const { gameId, moves, accuracy } = await jan.analysis(id);

    expect([gameId, moves.length]).toEqual([id, 7]);
    expect(moves.slice(5)).toEqual([
      {
        move: 6,
        color: 'red',
        column: 2,
        before: 0,
        after: -5,
        bestColumns: [1],
        hadChoice: true,
        threwAway: 'draw',
      },
      {
        move: 7,
        color: 'green',
        column: 1,
        before: 5,
        after: 5,
        bestColumns: [1],
        hadChoice: true,
        threwAway: 'nothing',
      },
    ]);
    const choices = moves
      .filter(({ hadChoice }) => hadChoice)
      .map(({ color, column, bestColumns }) => [color, bestColumns.includes(column)]);
    expect(choices).toEqual([
      ['green', true],
      ['red', false],
      ['green', true],
    ]);
    expect(accuracy).toEqual({ green: { choices: 2, best: 2 }, red: { choices: 1, best: 0 } });
  });

  it('is unknown where it ran out of time, and is searched for once however many ask', async () => {
    const { id } = await service.play(ola, jan, FIRST_WINS);

    const [first, ...others] = await Promise.all(Array.from({ length: 10 }, () => ola.analysis(id)));

    expect(first.moves[0]).toMatchObject({ before: null, after: null, bestColumns: null, threwAway: null });
    expect(first.moves[6]).toMatchObject({ before: 18, after: 18 });
    expect([...others, await service.anyone.withToken(ADMIN_TOKEN).analysis(id)]).toEqual(
      Array(10).fill(first),
    );
  });

  it('is unknown throughout on a board that is too large', async () => {
    const { id } = await service.play(ola, jan, FIRST_WINS, { columns: 30, rows: 20 });

    expect((await ola.analysis(id)).moves.map(({ before, after }) => before ?? after)).toEqual(
      Array(7).fill(null),
    );
  });

  it('needs a token, and a game that is over', async () => {
    const { id } = await service.play(ola, jan, [4]);

    expect(
      await Promise.all([service.anyone.analysis(id), ola.analysis(id), ola.analysis(ola.id)].map(refusal)),
    ).toEqual(['401 unauthenticated', '409 game-not-finished', '404 game-not-found']);
  });
});

describe('fourfold solve', () => {
  const solve = (input, ...args) => command(['solve', ...args], {}).pipe(input);

  it('scores each line, as Windows saves it, and reports those that are no position', async () => {
    expect(
      await solve('\ufeff4455\r\n\r\n 44553 -7\r\n48\r\n1111111\r\n12121213\r\n4 4 5\r\n121212'),
    ).toEqual({
      code: 1,
      stdout: '4455 18\n44553 -18\n121212 18\n',
      stderr: `Line 4: There is no column 8. Choose one from 1 to 7.
Line 5: Column 1 is full. Open columns: 2, 3, 4, 5, 6, 7.
Line 6: The game is over: move 7 wins it.
Line 7: A position is the columns played, as digits with no spaces, like 4453.
4 lines could not be solved.
`,
    });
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
    expect(await solve('2 2\n2 0\n', '--columns', '3', '--rows', '3')).toMatchObject({
      stdout: '2 0\n',
      stderr: expect.stringContaining('Line 1: A position is'),
    });
  });

  it('takes other boards, as far as it can solve them', async () => {
    expect((await solve('1\n', '--columns', '4', '--rows', '4', '--json')).stdout).toBe(
      '{"position":"1","score":0}\n',
    );
    expect(await solve('', '--columns', '9', '--rows', '7')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('too large'),
    });
  });
});
