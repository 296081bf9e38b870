import { beforeAll, describe, expect, it } from '@jest/globals';
import { COMPUTER_ID } from '#contract';
import { verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { countSearches } from '../support/metrics.js';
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

  it('begins if it is let, and as perfect wins every time', async () => {
    const game = await ola.createGame({ computer: 'perfect', computerFirst: true });
    expect(game).toMatchObject({ first: 'green', turn: 'green', computer: 'perfect' });

    let last;
    for await ({ game: last } of ola.watchGame(game.id)) {
      if (last.result) break;
      if (last.turn === 'red') await refusal(ola.dropDisc(last.id, 1 + last.board[0].indexOf('.')));
    }
    expect([last.moves[0], last.result.winner]).toEqual([4, 'green']);
    const theirs = Math.ceil(last.moves.length / 2);
    const { moves, accuracy } = await ola.analysis(game.id);
    expect(moves.filter(({ color, threwAway }) => color === 'green' && threwAway === 'nothing')).toHaveLength(
      theirs,
    );
    expect(accuracy.green.choices).toBeGreaterThan(0);
    expect(accuracy).toEqual({
      green: { choices: accuracy.green.choices, best: accuracy.green.choices },
      red: { choices: 0, best: 0 },
    });
    expect(await ola.rematch(game.id)).toMatchObject({ first: 'red', computer: 'perfect' });
  });

  it('is perfect only on 7x6, and begins only where it plays', async () => {
    expect(await refusal(ola.createGame({ computer: 'perfect', columns: 8 }))).toBe('422 invalid-board');
    expect(await refusal(ola.createGame({ computerFirst: true }))).toBe('400 invalid-request');
  });

  it('tells a retry from a request that lets it begin', async () => {
    const request = { computer: 'easy', idempotencyKey: 'begins' };
    const { id } = await ola.createGame(request);

    expect((await ola.createGame({ ...request, computerFirst: false })).id).toBe(id);
    expect(await refusal(ola.createGame({ ...request, computerFirst: true }))).toBe(
      '422 idempotency-key-reused',
    );
    await ola.resign(id);
  });

  it('thinks only once about a move, though a draw is offered meanwhile', async () => {
    const searches = await countSearches(service, 'move');
    const { id } = await ola.dropDisc((await ola.createGame({ computer: 'hard' })).id, 4);
    await eventually(async () => expect(await searches()).toBeGreaterThan(0));

    await ola.draw(id, 'offer');

    await afterMoves(ola, id, 2);
    expect(await searches()).toBe(1);
  });

  it('spends no thought on the turn that a retry tells of', async () => {
    const { id } = await ola.createGame({ computer: 'easy' });
    await ola.dropDisc(id, 4, { idempotencyKey: id });
    await afterMoves(ola, id, 2);
    const searches = await countSearches(service, 'move');

    await ola.dropDisc(id, 4, { idempotencyKey: id });
    await ola.dropDisc(id, 3);

    await afterMoves(ola, id, 4);
    expect(await searches()).toBe(1);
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

  it('begins in the terminal', async () => {
    const env = { FOURFOLD_URL: service.url, FOURFOLD_DATA_DIR: temporaryDirectory() };

    expect(
      await command(['play', '--computer', 'perfect', '--computer-first'], env).pipe('Iga\nred\nresign\n'),
    ).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Computer (green) dropped a disc in column 4'),
    });
    for (const flags of [['--computer-first'], ['--computer', 'perfect', '--rows', '7']])
      expect((await command(['play', ...flags], env).pipe('')).code).toBe(2);
  });

  it('leaves a log that verifies', async () => {
    expect((await verified(service.admin)).findings).toEqual([]);
  });
});

describe('an analysis', () => {
  it('has each move’s values, best columns and mistakes, and each player’s accuracy', async () => {
    const { id } = await service.play(ola, jan, FIRST_WINS, { columns: 4, rows: 4, color: 'green' });

    const { gameId, moves, accuracy, turningPoint } = await jan.analysis(id);

    expect([gameId, moves.length, turningPoint]).toEqual([id, 7, { move: 6, betterColumn: 1 }]);
    expect(moves.slice(5)).toEqual([
      {
        move: 6,
        color: 'red',
        column: 2,
        before: 0,
        after: -5,
        bestColumns: [1],
        hadChoice: true,
        outcomeBefore: 'draw',
        outcomeAfter: 'loss',
        threwAway: 'draw',
        betterColumn: 1,
        critical: true,
      },
      {
        move: 7,
        color: 'green',
        column: 1,
        before: 5,
        after: 5,
        bestColumns: [1],
        hadChoice: true,
        outcomeBefore: 'win',
        outcomeAfter: 'win',
        threwAway: 'nothing',
        betterColumn: null,
        critical: true,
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

  it('has the outcome where it has no score, and is searched for once however many ask', async () => {
    const { id } = await service.play(ola, jan, FIRST_WINS);

    const [first, ...others] = await Promise.all(Array.from({ length: 10 }, () => ola.analysis(id)));

    expect(first.moves[0]).toMatchObject({
      before: null,
      after: null,
      bestColumns: null,
      outcomeBefore: 'win',
      outcomeAfter: 'loss',
    });
    expect(first.moves[6]).toMatchObject({ before: 18, after: 18 });
    expect([...others, await service.anyone.withToken(ADMIN_TOKEN).analysis(id)]).toEqual(
      Array(10).fill(first),
    );
  });

  it('can be waited for in short requests, which tell how many games are ahead', async () => {
    const [first, second] = [
      await service.play(ola, jan, FIRST_WINS),
      await service.play(ola, jan, FIRST_WINS),
    ];

    expect(await ola.analysisProgress(first.id)).toEqual({ ahead: 0, analysis: null });
    expect(await jan.analysisProgress(second.id)).toEqual({ ahead: 1, analysis: null });

    const analysis = await jan.analysis(second.id);
    expect(await jan.analysisProgress(second.id)).toEqual({ ahead: 0, analysis });
  });

  it('has no turning point if nobody gave anything away', async () => {
    const { id } = await ola.resign((await service.play(ola, jan, [2], { columns: 4, rows: 4 })).id);

    expect((await ola.analysis(id)).turningPoint).toBeNull();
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
