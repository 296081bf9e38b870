import { beforeAll, describe, expect, it } from '@jest/globals';
import { v7 as uuidv7 } from 'uuid';
import { verified } from '../support/admin.js';
import { storeBoardGames } from '../support/board-results.js';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { ADMIN_TOKEN, FIRST_WINS, refusal, startService } from '../support/service.js';

const [CUP, ids] = [uuidv7(), Array.from({ length: 7 }, () => uuidv7())];
let service, ola, jan;

beforeAll(async () => {
  service = await startService();
  [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
  const game = (index, more) => ({
    gameId: ids[index],
    first: ola.id,
    second: jan.id,
    winner: 'first',
    moves: [],
    ...more,
  });
  service = await service.restart(async (store) => {
    const first = [game(0, { moves: FIRST_WINS }), game(1), game(2), game(3)];
    await storeBoardGames(store, CUP, first, [], new Date(Date.now() - 60_000));
    await storeBoardGames(store, CUP, [], [ids[2]]);
    const again = [0, 1, 2].map((old) => game(old + 4, { winner: 'second', corrects: ids[old] }));
    await storeBoardGames(store, CUP, again, [ids[3]]);
  });
});

function recordSheet(sheet, ...flags) {
  const environment = { FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN, FOURFOLD_DATA_DIR: temporaryDirectory() };
  return command(['record', '-', '--url', service.url, ...flags], environment).pipe(sheet);
}

it('several corrections and a void are one append, which counts and passes verify', async () => {
  const { items } = await service.anyone.games({ tournament: CUP });

  const byId = (id) => items.find((game) => game.id === id);
  const { createdAt } = byId(ids[0]);
  expect(ids.map(byId)).toMatchObject(
    [
      { voided: true, correctedBy: ids[4] },
      { voided: true, correctedBy: ids[5] },
      { voided: true, correctedBy: null },
      { voided: true, correctedBy: null },
      { voided: false, corrects: ids[0] },
      { voided: false, corrects: ids[1] },
      { voided: false, corrects: null },
    ].map((game) => ({ ...game, recorded: true, tournamentId: CUP, createdAt })),
  );
  expect(await service.anyone.playerStats(jan.id)).toMatchObject({ wins: 3, losses: 0 });
  expect(await verified(service.admin)).toMatchObject({ ok: true, findings: [] });
});

it('such a game is not corrected by itself', async () => {
  expect(await refusal(service.admin.correctGame(ids[4], { winner: 'draw' }))).toBe('409 game-in-tournament');
});

describe('after an evening in Los Angeles, on 13 March 2026', () => {
  const [ADA_BEAT_BEN, VOIDED] = [uuidv7(), uuidv7()];
  const earlier = { first: 'Ben', second: 'Cem', winner: 'first', playedAt: '2026-03-13' };
  const ofThatDay = { first: 'Ben', second: 'Ada', winner: 'second', playedAt: '2026-03-13' };
  let before;

  beforeAll(async () => {
    const { items } = await service.admin.enrol(['Ada', 'Ben', 'Cem', 'Dot', 'Dot again']);
    const [ada, ben, cem, dot] = items.map(({ id }) => id);
    before = await service.admin.recordGame({ ...earlier, idempotencyKey: 'before' });
    const games = [
      [ADA_BEAT_BEN, ada, ben],
      [VOIDED, ada, cem],
      [uuidv7(), ben, cem],
      [uuidv7(), dot, cem],
    ].map(([gameId, first, second]) => ({ gameId, first, second, winner: 'first', moves: [] }));
    service = await service.restart((store) =>
      storeBoardGames(store, CUP, games, [], new Date('2026-03-13T19:00-07:00')),
    );
    await service.admin.voidGame(VOIDED, 'other');
  });

  async function statusOf(changes) {
    const games = [{ ...ofThatDay, reference: 'tried', ...changes }];
    const [{ status, problem }] = (await service.admin.recordGames(games, { dryRun: true })).items;
    return problem?.code ?? status;
  }

  it('a game of the same two is refused, until it is said to be another, under the same key', async () => {
    const record = { ...ofThatDay, first: 'Cem', second: 'Ben', winner: 'draw', idempotencyKey: 'another' };

    await expect(service.admin.recordGame(ofThatDay)).rejects.toMatchObject({
      problem: { status: 409, code: 'ambiguous-game', gameId: ADA_BEAT_BEN },
    });
    expect(await refusal(service.admin.recordGame(record))).toBe('409 ambiguous-game');
    const { id } = await service.admin.recordGame({ ...record, recordAnyway: true });
    expect(await service.admin.recordGame(record)).toMatchObject({ id });
  });

  it('a retry of a game that was recorded before gets its first answer', async () => {
    expect(await service.admin.recordGame({ ...earlier, idempotencyKey: 'before' })).toEqual(before);
  });

  it.each([
    [{ tz: 'America/Los_Angeles' }, 'ambiguous-game'],
    [{ tz: 'America/Los_Angeles', playedAt: '2026-03-14' }, 'new'],
    [{ tz: 'America/Los_Angeles', playedAt: '2026-03-14 00:30' }, 'ambiguous-game'],
    [{ playedAt: '2026-03-12' }, 'new'],
    [{ playedAt: undefined }, 'new'],
    [{ playedAt: undefined, first: 'Ola', second: 'Jan' }, 'ambiguous-game'],
    [{ playedAt: '0001-01-01' }, 'invalid-request'],
    [{ first: 'Cem' }, 'new'],
    [{ first: 'Dot' }, 'new'],
    [{ recordAnyway: true }, 'new'],
  ])('a dry run with %j says %s', async (changes, status) => {
    expect(await statusOf(changes)).toBe(status);
  });

  it('a merged account’s game is compared too', async () => {
    await service.admin.merge((await service.anyone.player('Dot')).id, 'Dot again');

    expect(await statusOf({ first: 'Dot again', second: 'Cem' })).toBe('ambiguous-game');
  });

  it('a batch says which games are alike, and stores none', async () => {
    const games = [
      { ...ofThatDay, reference: 'a' },
      { ...ofThatDay, reference: 'b', winner: 'draw' },
      { ...ofThatDay, reference: 'c', first: 'Cem' },
    ];

    expect(await refusal(service.admin.recordGames(games))).toBe('400 invalid-request');
    expect((await service.admin.recordGames(games, { dryRun: true })).items).toMatchObject([
      { status: 'refused', rated: true, alike: [ADA_BEAT_BEN] },
      { status: 'refused', alike: [] },
      { status: 'new' },
    ]);
  });

  it('the evening’s sheet says which rows the tournament has, and loses none of the others', async () => {
    const rows = ['Ben,Ada,0-1', 'Ada,Ben,1-0', 'Ada,Ben,draw', 'Ada,Ola,1-0'];
    const sheet = ['first,second,winner,date', ...rows.map((row) => `${row},2026-03-13`)].join('\n');
    const record = (...flags) => recordSheet(sheet, ...flags);
    const different = [3, 4].map(
      (line) => `Line ${line}: A tournament has a different game of these two, perhaps of that day.`,
    );
    const faultsOf = ({ stderr }) => stderr.split('\n').filter((line) => line.startsWith('Line'));

    expect(faultsOf(await record())).toEqual([
      'Line 2: A tournament has this result of these two, perhaps of that day.',
      ...different,
    ]);
    expect(faultsOf(await record('--skip-recorded'))).toEqual(different);
    expect(await record('--skip-recorded', '--record-anyway')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Recorded 3 games.*; 1 was/),
      stderr: 'Left out, since a tournament has it: line 2.\n',
    });
    expect((await record('--skip-recorded')).stdout).toMatch(/^Recorded 0 games.*; 4 were/);
    expect(await service.anyone.playerStats('Ada')).toMatchObject({ wins: 3, draws: 1, losses: 0 });
  });
});

describe('recording a game whose result a tournament was given days later', () => {
  const LEAGUE = uuidv7({ msecs: Date.parse('2026-04-10T17:00Z') });
  const LATE = uuidv7();

  beforeAll(async () => {
    const [first, second] = (await service.admin.enrol(['Ivy', 'Kai'])).items.map(({ id }) => id);
    const game = { gameId: LATE, first, second, winner: 'first', moves: [] };
    service = await service.restart((store) =>
      storeBoardGames(store, LEAGUE, [game], [], new Date('2026-04-20T09:00Z')),
    );
  });

  it.each([
    ['2026-04-07', { status: 'new' }],
    ['2026-04-09 19:00', { status: 'refused', alike: [LATE] }],
    ['2026-04-10', { status: 'refused', alike: [LATE] }],
    ['2026-04-17 18:30', { status: 'refused', alike: [LATE] }],
    ['2026-04-24', { status: 'new' }],
  ])('on %s gives %j', async (playedAt, outcome) => {
    const games = [{ first: 'Ivy', second: 'Kai', winner: 'first', playedAt, reference: 'late' }];

    expect((await service.admin.recordGames(games, { dryRun: true })).items).toMatchObject([outcome]);
  });

  it('takes the last row that fits for the tournament’s, and keeps an earlier friendly game', async () => {
    const sheet = 'first,second,winner,date\nIvy,Kai,1-0,2026-04-10\nIvy,Kai,1-0,2026-04-17';

    expect(await recordSheet(sheet, '--skip-recorded', '--record-anyway')).toMatchObject({
      stdout: expect.stringMatching(/^Recorded 1 game /),
      stderr: 'Left out, since a tournament has it: line 3.\n',
    });
  });
});

it('a tournament’s results, set and set again, are in the ranking once, with its sheet on top', async () => {
  const { admin, anyone } = service;
  await admin.enrol(['Eli', 'Fay']);
  const settings = { format: 'round-robin', venue: 'board', gamesPerPairing: 2, countResults: true };
  const { id } = await admin.createTournament({ name: 'Friday', ...settings });
  await admin.enter(id, ['Eli', 'Fay']);
  await admin.startTournament(id);
  const [pairing] = (await anyone.pairings(id)).items;
  const [first, second] = [pairing.first.name, pairing.second.name];
  const set = (...games) => admin.setResult(id, pairing.id, { games });

  await set({ winner: 'draw' }, { winner: 'draw' });
  await set({ winner: 'first', moves: FIRST_WINS }, { winner: 'first' });
  const sheet = [
    'first,second,winner',
    `${first},${second},1-0`,
    `${second},${first},0-1`,
    `${first},${second},draw`,
  ];
  const record = (...flags) => recordSheet(sheet.join('\n'), ...flags);

  expect((await record()).stderr).toMatch(
    /^Line 2: .* has this result .*\nLine 3: .* has this result .*\nLine 4: .* different/,
  );
  expect((await record('--skip-recorded', '--record-anyway')).stderr).toContain('has them: lines 2, 3.');
  expect(await anyone.playerStats(first)).toMatchObject({ wins: 2, draws: 1, losses: 0 });

  await admin.setResult(id, pairing.id, { score: [2, 0], forfeit: true });
  expect((await anyone.games({ tournament: id })).items).toMatchObject(Array(4).fill({ voided: true }));
  expect(await verified(admin)).toMatchObject({ ok: true, findings: [] });
});

describe('a result whose game may have been recorded by hand', () => {
  let count = 0;

  async function paired(settings) {
    const { admin, anyone } = service;
    const names = [`Gus ${++count}`, `Hal ${count}`];
    await admin.enrol(names);
    const terms = { format: 'round-robin', venue: 'board', countResults: true, ...settings };
    const { id } = await admin.createTournament({ name: 'Monday', ...terms });
    await admin.enter(id, names);
    await admin.startTournament(id);
    const [{ first, second, id: pairing }] = (await anyone.pairings(id)).items;
    return {
      id,
      second,
      set: (result) => admin.setResult(id, pairing, { score: [1, 0], ...result }),
      record: (more) => admin.recordGame({ first: second.id, second: first.id, winner: 'second', ...more }),
      played: async () => (await anyone.playerStats(first.id)).played,
    };
  }

  it('is refused with every such game, the most alike first, and counts once when they are voided', async () => {
    const { id, set, record, played } = await paired();
    const other = await record({ winner: 'draw', playedAt: 'today' });
    const friendly = await record({ playedAt: 'today' });
    const same = await record();

    await expect(set()).rejects.toMatchObject({
      problem: {
        status: 409,
        code: 'ambiguous-game',
        gameId: same.id,
        gameIds: [same.id, friendly.id, other.id],
      },
    });
    expect((await service.anyone.pairings(id)).items).toMatchObject([{ score: null }]);
    for (const game of [same, friendly]) await service.admin.voidGame(game.id, 'mistake');
    await expect(set()).rejects.toMatchObject({ problem: { gameId: other.id } });
    await service.admin.voidGame(other.id, 'mistake');
    await set();
    expect(await played()).toBe(1);
  });

  it('is set once it is said to be another game, and is then repeated and corrected freely', async () => {
    const { set, record, played } = await paired();
    await record();

    await set({ recordAnyway: true, idempotencyKey: 'friendly' });
    await set({ idempotencyKey: 'friendly' });
    await set({ score: [0, 1] });
    expect(await played()).toBe(2);
  });

  it('is refused for a game of an account that is merged with its player’s', async () => {
    const { second, set, record } = await paired();
    const old = await service.admin.createPlayer('Hal before');
    await record({ first: old.id });
    await service.admin.merge(old.id, second.id);

    expect(await refusal(set())).toBe('409 ambiguous-game');
  });

  it.each([
    ['that game is from before the tournament', {}, { playedAt: 'today-3' }, {}],
    ['that game is against somebody else', {}, { first: 'Ola' }, {}],
    ['results do not count', { countResults: false }, {}, {}],
    ['it is a forfeit', {}, {}, { forfeit: true }],
  ])('is set if %s', async (_, settings, game, result) => {
    const { set, record } = await paired(settings);
    await record(game);

    expect(await set(result)).toMatchObject({ finished: true });
  });
});
