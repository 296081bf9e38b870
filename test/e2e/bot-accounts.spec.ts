import { beforeAll, describe, expect, it } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { newToken } from '#client';
import { caughtUp, importedFrom, verified } from '../support/admin.js';
import { recomputeChain } from '../support/chain.js';
import { command } from '../support/command.js';
import { temporaryDirectory } from '../support/directories.js';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, FIRST_WINS, refusal, startService } from '../support/service.js';

let service, anyone, admin;

beforeAll(async () => {
  service = await startService({
    FOURFOLD_SIGNING_KEY: 'a secret with which the club signs its checkpoints',
  });
  ({ anyone, admin } = service);
});

const fourfold = (args) =>
  command(args, {
    FOURFOLD_URL: service.url,
    FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN,
    FOURFOLD_DATA_DIR: temporaryDirectory(),
  });

describe('an account', () => {
  it('is a bot’s in every view, also under another name', async () => {
    const { id, token, bot } = await anyone.register('Ada', { bot: true });
    const ada = anyone.withToken(token);

    expect([
      { bot },
      await ada.rename('Ada 2'),
      await ada.me(),
      await anyone.player(id),
      await admin.player(id),
      (await anyone.players({ q: 'ada' })).items[0],
      (await admin.checkNames(['ADA 2'])).items[0].player,
      (await service.request('GET /v1/me/export', { as: { token } })).body.account,
    ]).toEqual(Array(8).fill(expect.objectContaining({ bot: true })));
  });

  it('is a person’s unless it is asked for, and then says nothing of bots', async () => {
    const ola = await anyone.register('Ola', { bot: false });

    expect([ola, await anyone.player('Ola'), await admin.player('Ola')]).toEqual(
      Array(3).fill(expect.not.objectContaining({ bot: expect.anything() })),
    );
  });

  it('is refused if `bot` is neither true nor false', async () => {
    expect(await refusal(anyone.register('Maybe', { bot: 'perhaps' }))).toBe('400 invalid-request');
  });

  it.each([true, false])(
    'is given again to a retry, but not if `bot` was %p and is no longer',
    async (bot) => {
      const [name, token] = [`Retried ${bot}`, newToken()];
      const [names, tokens] = [
        [`One ${bot}`, `Two ${bot}`],
        [newToken(), newToken()],
      ];
      const register = (bot) => anyone.register(name, { token, bot });
      const enrol = (bot) => admin.enrol(names, tokens, undefined, { bot });

      for (const send of [register, enrol]) {
        expect(await send(bot)).toEqual(await send(bot));
        expect(await refusal(send(!bot))).toBe('409 name-taken');
      }
      expect((await anyone.player(names[1])).bot).toBe(bot || undefined);
    },
  );

  it('is merged only with one of its kind', async () => {
    const [one, other] = [await service.registerBot(), await service.registerBot()];
    const person = await service.register();

    expect([
      await refusal(admin.merge(one.id, person.id)),
      await refusal(admin.merge(person.id, one.id)),
      await refusal(admin.merge(one.id, other.id)),
    ]).toEqual(['409 cannot-merge', '409 cannot-merge', 'accepted']);
  });
});

describe('fourfold enrol --bot', () => {
  it('enrols bots', async () => {
    const { code, stderr } = await fourfold(['enrol', '--bot', '-']).pipe('Minimax\nRandom\n');

    expect([code, stderr]).toEqual([0, expect.stringContaining('Enrolled 2 bots.')]);
    expect(await anyone.player('Minimax')).toMatchObject({ bot: true });
  });

  it('gives their cards again, but not to a run that asks for people', async () => {
    const out = ['--out', `${temporaryDirectory()}/cards.csv`];
    const enrol = (...flags) => fourfold(['enrol', ...flags, ...out, '-']).pipe('Greedy\n');

    expect([(await enrol('--bot')).code, (await enrol('--bot')).code]).toEqual([0, 0]);
    expect(await enrol()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('"Greedy" is enrolled already. It is a bot’s name.'),
    });
  });
});

describe('a game between a bot and a person', () => {
  let bot, other, person;

  beforeAll(async () => {
    [bot, other, person] = [
      await service.registerBot('Deep'),
      await service.registerBot(),
      await service.register('Kim'),
    ];
  });

  it('is unrated from the moment that either joins, and so is its rematch', async () => {
    for (const [first, second] of [
      [bot, person],
      [person, bot],
    ]) {
      const open = await first.createGame();
      const joined = await second.joinGame(open.id);
      const ended = await service.play(first, second, FIRST_WINS);
      const games = [open, joined, await anyone.game(open.id), ended, await second.rematch(ended.id)];

      expect(games.map(({ rated }) => rated)).toEqual([true, false, false, false, false]);
    }
  });

  it('is unrated as an invitation, which marks the bot', async () => {
    expect(await person.createGame({ opponent: 'Deep' })).toMatchObject({
      rated: false,
      invited: { id: bot.id, name: 'Deep', bot: true },
      message: 'Kim (red) is waiting for Deep [bot] to join.',
    });
    expect((await bot.createGame({ opponent: 'Kim' })).rated).toBe(false);
    expect((await bot.createGame({ opponent: other.id })).rated).toBe(true);
  });

  it('is unrated as a record, and as a correction', async () => {
    const record = (second) => admin.recordGame({ first: bot.id, second: second.id, winner: 'first' });
    const [mixed, ofBots] = [await record(person), await record(other)];
    const corrected = await admin.correctGame(ofBots.id, { second: 'Kim', rated: true });
    const back = await admin.correctGame(corrected.id, { second: other.id, rated: true });
    for (const { id } of [mixed, back]) await admin.voidGame(id, 'mistake');

    expect([mixed, ofBots, corrected, back].map(({ rated }) => rated)).toEqual([false, true, false, true]);
  });

  it.each([{ venue: 'online' }, { venue: 'board', countResults: true }])(
    'is unrated in a tournament with %j',
    async (settings) => {
      const { id } = await admin.createTournament({
        name: 'Open',
        format: 'knockout',
        gamesPerPairing: 1,
        ...settings,
      });
      await admin.enter(id, [bot.id, person.id]);
      await admin.startTournament(id);
      if (settings.countResults) await admin.setResult(id, 1, { score: [1, 0] });

      await eventually(async () =>
        expect((await anyone.games({ tournament: id })).items).toMatchObject([{ rated: false }]),
      );
      const standings = await service.request(`GET /v1/tournaments/${id}/standings`);
      expect(standings.body.items.map(({ player }) => player)).toEqual(
        expect.arrayContaining([
          { id: bot.id, name: 'Deep', bot: true },
          { id: person.id, name: 'Kim' },
        ]),
      );
      expect((await service.request(`GET /v1/tournaments/${id}/standings?format=text`)).body).toContain(
        'Deep [bot]',
      );
    },
  );

  it('does not come of a quick match', async () => {
    const [waiting, apart, met] = [
      await bot.quickMatch(),
      await person.quickMatch(),
      await other.quickMatch(),
    ];

    expect([apart.status, met.id, met.rated]).toEqual(['waiting', waiting.id, true]);
  });

  it('has a proof that holds', async () => {
    const { id } = await service.play(person, bot, FIRST_WINS);
    const [proof, key] = [await service.request(`GET /v1/games/${id}/proof`), await anyone.checkpointKey()];
    const file = `${temporaryDirectory()}/proof.json`;
    writeFileSync(file, JSON.stringify(proof.body));

    expect(await fourfold(['check-proof', file, '--key', key.trim()]).ended).toMatchObject({
      code: 0,
    });
  });

  it('fails verification if the log has it rated', async () => {
    const club = await startService();
    const { id } = await (await club.register()).createGame();
    await (await club.registerBot()).joinGame(id);

    const forged = await club.restart(async ({ database }) => {
      await database.query('ALTER TABLE events DISABLE TRIGGER USER');
      await database.query(`UPDATE events SET data = data - 'bot' - 'rated' WHERE type = 'PlayerJoined'`);
      await recomputeChain(database);
    });

    expect((await verified(forged.admin)).findings).toContainEqual(
      expect.objectContaining({ layer: 'rules', message: expect.stringContaining('is a bot') }),
    );
  });
});

describe('the rankings', () => {
  let club, ada, bob, ola, between;

  beforeAll(async () => {
    club = await startService();
    [ada, bob, ola] = [
      await club.registerBot('Ada'),
      await club.registerBot('Bob'),
      await club.register('Ola'),
    ];
    await club.play(ola, await club.register('Jan [bot]'), FIRST_WINS);
    await club.play(bob, ada, FIRST_WINS);
    between = (await club.admin.head()).position;
    for (const opponent of [bob, bob, ola]) await club.play(ada, opponent, FIRST_WINS);
  });

  const table = async (request) => {
    const { items, total } = await club.anyone.ranking(request);
    return [total, ...items.map(({ rank, player, points }) => `${rank} ${player.name} ${points}`)];
  };

  it('have people by default, and bots on request', async () => {
    const season = await club.admin.createSeason({ name: 'Ever', from: '2020-01-01', to: '2100-01-01' });

    for (const filter of [{}, { from: '2020-01-01', board: '7x6x4' }, { season: season.id }]) {
      expect(await table(filter)).toEqual([2, '1 Ola 3', '2 Jan [bot] 0']);
      expect(await table({ ...filter, players: 'bots' })).toEqual([2, '1 Ada 6', '2 Bob 3']);
    }
    expect(await table({ players: 'bots', position: between })).toEqual([2, '1 Bob 3', '2 Ada 0']);
    expect(await table({ players: 'people', position: between })).toEqual(await table());
    expect(await table({ players: 'bots', around: 'Bob', limit: 1 })).toEqual([2, '2 Bob 3']);
    expect(await table({ around: 'Bob' })).toEqual([2]);
    expect(await refusal(table({ players: 'all' }))).toBe('400 invalid-request');
  });

  it('mark bots in text and in CSV, and no person', async () => {
    const read = async (query) => (await club.request(`GET /v1/rankings?${query}`)).body;
    const printed = await command(['ranking', '--bots'], { FOURFOLD_URL: club.url }).ended;

    expect(await read('players=bots&format=text')).toMatch(/ Ada \[bot]\n.* Bob \[bot]/);
    expect(printed.stdout).toMatch(/ Ada \[bot]\n.* Bob \[bot]\n$/);
    expect(await read('format=text')).toMatch(/ Ola\n.* Jan \[bot] \[person]/);
    expect(await read('players=bots&format=csv')).toMatch(/,suspended,bot\r\n1,.*,Ada,.*,false,true\r\n/);
  });

  it('give a bot its figures and its rank among bots', async () => {
    const [adaRef, bobRef] = [ada, bob].map(({ id, name }) => ({ id, name, bot: true }));
    const read = async (path) => (await club.request(`GET /v1/players/${path}`)).body;

    expect(await read('Bob/stats')).toMatchObject({ player: bobRef, rank: 2, played: 3, points: 3 });
    expect(await read('Bob/versus/Ada')).toMatchObject({ player: bobRef, opponent: adaRef, losses: 2 });
    expect((await read('Bob/ratings')).items[0].opponent).toEqual(adaRef);
  });

  it('seed bots by their ratings', async () => {
    const { id } = await club.admin.createTournament({ name: 'Cup', format: 'knockout', venue: 'board' });
    await club.admin.enter(id, [bob.id, ada.id]);
    await club.admin.startTournament(id);

    const { items } = await club.admin.events({ type: 'TournamentStarted' });
    expect(items[0].data.seeds).toEqual([ada.id, bob.id]);
  });

  it.each([
    [undefined, 1, 'Ola'],
    ['bots', 3, 'Ada'],
  ])('report on the games of %p alone', async (players, games, leader) => {
    expect((await club.anyone.report({ players })).openings).toMatchObject([{ games }]);
    expect((await club.anyone.boards({ players })).items).toEqual([{ board: '7x6x4', games }]);
    expect((await club.admin.fairPlay({ players })).items).toMatchObject([
      { games, player: { name: leader } },
    ]);
  });

  it('are apart in SQL too', async () => {
    await caughtUp(club.admin);

    await club.restart(async ({ database }) => {
      const read = async (sql) => (await database.query(sql)).map((row) => Object.values(row).join(' '));
      const ranking = (view) => read(`SELECT rank, name FROM reporting.${view} ORDER BY rank`);
      const count = (view) => read(`SELECT count(*) FROM reporting.${view}`);

      expect(await ranking('standings')).toEqual(['1 Ola', '2 Jan [bot]']);
      expect(await ranking('bot_standings')).toEqual(['1 Ada', '2 Bob']);
      expect(await read('SELECT name FROM reporting.players WHERE bot ORDER BY name')).toEqual([
        'Ada',
        'Bob',
      ]);
      expect(await read('SELECT sum(games) FROM reporting.days')).toEqual(['1']);
      expect(
        (
          await Promise.all(['results', 'bot_results', 'player_results', 'bot_player_results'].map(count))
        ).flat(),
      ).toEqual(['1', '3', '2', '6']);
    });
  });
});

it('leaves a log that verifies, and that an import makes the same accounts of', async () => {
  const copy = await importedFrom(admin);

  expect(await copy.admin.players({ limit: 100 })).toEqual(await admin.players({ limit: 100 }));
  expect([(await verified(admin)).findings, (await verified(copy.admin)).findings]).toEqual([[], []]);
});
