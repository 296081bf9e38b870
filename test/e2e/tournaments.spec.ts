import { beforeAll, describe, expect, it } from '@jest/globals';
import { importedFrom, rebuilt, verified } from '../support/admin.js';
import { recomputeChain } from '../support/chain.js';
import { eventually } from '../support/eventually.js';
import { allPages, FIRST_WINS, refusal, startService } from '../support/service.js';
import { listen } from '../support/streams.js';

let service;

beforeAll(async () => {
  service = await startService();
});

/** Started, with new players, who are seeded in their order. */
async function begin(count, settings, club = service) {
  const players = [];
  while (players.length < count) players.push(await club.register());
  const { id } = await club.admin.createTournament({ name: 'Cup', format: 'swiss', ...settings });
  await club.admin.enter(
    id,
    players.map(({ name }) => name),
  );
  await club.admin.startTournament(id);

  const seedOf = (player) => (player ? players.findIndex((each) => each.id === player.id) + 1 : 'bye');
  const pairings = async (round) => (await club.anyone.pairings(id, { round })).items;
  return {
    id,
    players,
    pairings,
    seats: async (round) =>
      (await pairings(round)).map(({ first, second }) => `${seedOf(first)}-${seedOf(second)}`),
    table: async (...figures) =>
      (await club.anyone.standings(id)).items.map((row) =>
        [seedOf(row.player), ...figures.map((figure) => row[figure])].join(' '),
      ),
    reaches: (state) => eventually(async () => expect(await club.anyone.tournament(id)).toMatchObject(state)),
    /** Plays that game of a pairing, once it has been started. */
    async play(pairing, game = 0, columns = FIRST_WINS) {
      const gameId = await eventually(async () => (await pairings())[pairing - 1].games[game].toString());
      const { red, green } = (await club.anyone.game(gameId)).players;
      for (const [turn, column] of columns.entries())
        await players[seedOf([red, green][turn % 2]) - 1].dropDisc(gameId, column);
      return gameId;
    },
  };
}

describe('a tournament', () => {
  it('is created with its defaults, and listed', async () => {
    const club = await startService({ FOURFOLD_RATED_BOARDS: '7x6x4' });
    const request = { name: ' Spring Open ', format: 'Round-Robin', idempotencyKey: 'once' };

    const created = await club.admin.createTournament(request);
    const other = await club.admin.createTournament({
      name: 'Wide',
      format: 'swiss',
      rounds: 4,
      columns: 9,
      clock: { initialSeconds: 60 },
    });
    await club.admin.cancelTournament(other.id);

    expect(created).toEqual({
      id: expect.any(String),
      name: 'Spring Open',
      version: 1,
      status: 'open',
      format: 'round-robin',
      round: 0,
      rounds: null,
      entries: 0,
      gamesPerPairing: 1,
      columns: 7,
      rows: 6,
      connect: 4,
      clock: null,
      rated: true,
      entry: 'open',
      venue: 'online',
      advance: 'auto',
      showUpSeconds: 300,
      breakSeconds: 0,
      countResults: false,
      openings: 'none',
      rulesEdition: 2,
      breakEndsAt: null,
      isHeld: false,
      warning: null,
      endedEarly: null,
      createdAt: expect.any(String),
    });
    expect([await club.admin.createTournament(request), await club.anyone.tournament(created.id)]).toEqual([
      created,
      created,
    ]);
    expect((await allPages((page) => club.anyone.tournaments(page), 1)).flat()).toEqual([
      {
        ...other,
        version: 2,
        status: 'cancelled',
        rated: false,
        rounds: 4,
        clock: { initialSeconds: 60, incrementSeconds: 0 },
      },
      created,
    ]);
    expect((await club.anyone.tournaments({ status: 'open' })).items).toEqual([created]);
  });

  it.each([
    [{ format: 'league' }, '400 invalid-request'],
    [{ format: 'knockout', rounds: 3 }, '400 invalid-request'],
    [{ gamesPerPairing: 3 }, '400 invalid-request'],
    [{ columns: 101 }, '422 invalid-board'],
  ])('is refused with %j', async (settings, outcome) => {
    expect(await refusal(service.admin.createTournament({ name: 'Cup', format: 'swiss', ...settings }))).toBe(
      outcome,
    );
  });

  it('points to every name of a list that it does not know', async () => {
    const { name } = await service.register();
    const { id } = await service.admin.createTournament({ name: 'Cup', format: 'swiss' });
    const detailOf = (names) => service.admin.enter(id, names).catch(({ problem }) => problem.detail);

    expect([await detailOf([name, 'Nobody']), await detailOf(['Who', name, 'What', 'Why'])]).toEqual([
      'Player 2 of the list is not known here. Check the spelling.',
      'Players 1, 3 and 4 of the list are not known here. Check the spelling.',
    ]);
  });

  it('takes entries and withdrawals, and seeds by rating', async () => {
    const [ola, jan, eva, kim] = [
      await service.register(),
      await service.register(),
      await service.register(),
      await service.register(),
    ];
    await service.play(eva, ola, FIRST_WINS);
    await service.admin.suspend(kim.id);
    const { id } = await service.admin.createTournament({ name: 'Cup', format: 'knockout' });

    await ola.enter(id);
    expect([
      await refusal(service.admin.startTournament(id)),
      await refusal(service.admin.enter(id, [jan.id, 'Nobody'])),
      await refusal(service.admin.enter(id, [jan.id, kim.name])),
      await refusal(kim.enter(id)),
      await refusal(service.admin.nextRound(id)),
      await refusal(ola.enter(ola.id)),
    ]).toEqual([
      '409 too-few-players',
      '404 player-not-found',
      '403 suspended',
      '403 suspended',
      '409 tournament-not-started',
      '404 tournament-not-found',
    ]);
    await jan.enter(id);
    await jan.withdraw(id);
    expect((await service.admin.enter(id, [jan.name, eva.id, ola.id])).entries).toBe(3);

    expect(await service.admin.startTournament(id)).toMatchObject({ status: 'running', round: 1, rounds: 2 });
    const player = ({ id, name }) => ({ id, name });
    expect((await ola.pairings(id)).items).toEqual([
      {
        id: 1,
        round: 1,
        board: 1,
        first: player(eva),
        second: null,
        games: [],
        score: [1, 0],
        results: [{ score: [1, 0], forfeit: false }],
        forfeit: false,
        finished: true,
        winner: 'first',
      },
      {
        id: 2,
        round: 1,
        board: 2,
        first: player(jan),
        second: player(ola),
        games: [expect.any(String)],
        score: null,
        results: [],
        forfeit: false,
        finished: false,
        winner: null,
      },
    ]);
    expect((await ola.pairings(id, { player: ola.name })).items.map(({ id }) => id)).toEqual([2]);
  });

  it('starts its games already playing, on its terms, and tells their players', async () => {
    const cup = await begin(2, { columns: 5, rows: 5, rated: false, clock: { initialSeconds: 600 } });
    const [ola, jan] = cup.players;
    await service.play(ola, jan, FIRST_WINS);

    const { items } = await ola.games({ tournament: cup.id });

    expect(items).toMatchObject([
      {
        status: 'playing',
        tournamentId: cup.id,
        columns: 5,
        rated: false,
        turn: 'red',
        clock: { initialSeconds: 600 },
        players: { red: { id: ola.id } },
      },
    ]);
    await (await listen(jan, (client) => client.watchMyGames())).hasHeard(null);
    expect([await refusal(ola.abortGame(items[0].id)), await cup.table('score')]).toEqual([
      '409 game-started',
      ['1 0', '2 0'],
    ]);
  });

  it('runs a round robin of two games a pairing to its end, as its stream tells', async () => {
    const cup = await begin(3, { format: 'round-robin', gamesPerPairing: 2 });
    const stream = await listen(service.anyone, (client) => client.watchTournament(cup.id));

    for (const pairing of [1, 3, 5]) {
      await cup.play(pairing, 0);
      await cup.play(pairing, 1, pairing === 1 ? [3, ...FIRST_WINS] : FIRST_WINS);
    }
    await cup.reaches({ status: 'finished', round: 3 });

    expect(await cup.seats()).toEqual(['2-3', '1-bye', '1-2', '3-bye', '3-1', '2-bye']);
    expect(await cup.table('rank', 'score', 'played', 'wins', 'losses', 'sonnebornBerger')).toEqual([
      '2 1 3 4 3 1 4',
      '1 2 2 4 2 2 4',
      '3 3 1 4 1 3 2',
    ]);
    const final = await service.anyone.tournament(cup.id);
    await eventually(() =>
      expect(stream.updates.at(-1)).toEqual({ tournament: final, cursor: String(final.version) }),
    );
    expect(new Set(stream.updates.map(({ tournament }) => tournament.round))).toEqual(new Set([1, 2, 3]));
    expect((await service.anyone.playerStats(cup.players[1].id)).wins).toBe(3);
  });

  it('breaks a knockout’s tie with more games', async () => {
    const cup = await begin(2, { format: 'knockout', columns: 3, rows: 2, connect: 3 });

    await cup.play(1, 0, [1, 2, 3, 1, 2, 3]);
    await cup.play(1, 1, [1, 1, 2, 2, 3]);
    await cup.reaches({ status: 'finished' });

    expect([(await cup.pairings())[0].score, await cup.table('rank')]).toEqual([
      [0.5, 1.5],
      ['2 1', '1 2'],
    ]);
  });

  it('gives its standings in pages, as text and as CSV', async () => {
    const cup = await begin(3, { venue: 'board', advance: 'manual' });
    const [ola, jan, eva] = cup.players;
    await service.admin.setResult(cup.id, 1, { score: ['0.5', 0.5] });
    await eva.withdraw(cup.id);
    const read = async (query) =>
      (await service.request(`GET /v1/tournaments/${cup.id}/standings?${query}`)).body;

    expect((await allPages((page) => ola.standings(cup.id, page), 2)).flat()).toEqual(
      (await ola.standings(cup.id)).items,
    );
    expect((await read(`format=text&player=${eva.id}`)).split('\n')).toEqual([
      '  Rank   Score  Played    Wins   Draws  Losses   BH-C1      BH      SB  Player',
      `     1       1       0       0       0       0       0     0.5     0.5  ${eva.name} (withdrawn)`,
      '',
    ]);
    expect((await read(`format=csv&dialect=semicolon&player=${jan.id}`)).split('\r\n')).toEqual([
      'rank;playerId;name;score;played;wins;draws;losses;buchholzCut1;buchholz;sonnebornBerger;withdrawn;decidedBy;bot',
      `2;${jan.id};${jan.name};0,5;1;0;1;0;0;0,5;0,25;false;;false`,
      '',
    ]);
  });
});

describe('at real boards', () => {
  it('no game is made, and the organiser sets results, corrects them, and asks for each round', async () => {
    const cup = await begin(4, { venue: 'board', advance: 'manual' });
    const set = (pairing, score, rest) => service.admin.setResult(cup.id, pairing, { score, ...rest });
    const [unplayed] = await cup.pairings();

    expect(await set(1, [1, 0])).toEqual({
      ...unplayed,
      id: 1,
      games: [],
      score: [1, 0],
      results: [{ score: [1, 0], forfeit: false }],
      finished: true,
      winner: 'first',
    });
    expect([
      await refusal(service.admin.nextRound(cup.id)),
      await refusal(set(2, [1, 1])),
      await refusal(set(3, [1, 0])),
    ]).toEqual(['409 round-not-finished', '400 invalid-request', '404 not-found']);
    await set(2, [0, 1], { forfeit: true });
    await cup.reaches({ round: 1 });
    const retry = { idempotencyKey: cup.id };
    expect([
      (await service.admin.nextRound(cup.id, retry)).round,
      (await service.admin.nextRound(cup.id, retry)).round,
    ]).toEqual([2, 2]);
    const paired = await cup.seats(2);
    await set(1, [0, 1]);
    await set(3, [1, 0]);
    await set(4, [1, 0]);

    expect([paired, await cup.seats(2)]).toEqual(Array(2).fill(['2-1', '3-4']));
    await cup.reaches({ status: 'finished' });
    expect(await cup.table('rank', 'score', 'buchholz')).toEqual([
      '2 1 2 0',
      '3 1 2 0',
      '1 3 0 4',
      '4 4 0 2',
    ]);
    expect((await service.anyone.games({ tournament: cup.id })).items).toEqual([]);
  });
});

describe('in real life', () => {
  it('a player who stays away forfeits an unrated game, and is withdrawn after the second', async () => {
    const cup = await begin(2, { gamesPerPairing: 2, showUpSeconds: 2 });
    await cup.players[1].me();

    await cup.play(1, 1, [4]);
    await cup.reaches({ status: 'finished' });

    expect(await cup.pairings()).toMatchObject([{ score: [0, 2], forfeit: true }]);
    expect(await cup.table('score', 'withdrawn')).toEqual(['2 2 false', '1 0 true']);
    expect((await service.anyone.games({ tournament: cup.id })).items).toMatchObject(
      Array(2).fill({ rated: false, result: { reason: 'timeout' } }),
    );
  });

  it('a suspended and an erased player lose their games and are withdrawn, and a latecomer joins', async () => {
    const cup = await begin(6, { rounds: 3 });
    const late = await service.register();
    cup.players.push(late);

    await service.admin.suspend(cup.players[0].id);
    await cup.players[1].erase();
    await late.enter(cup.id);
    await cup.play(3);
    await cup.reaches({ round: 2 });

    expect((await cup.table('score', 'withdrawn')).filter((row) => row.endsWith('true'))).toEqual([
      '1 0 true',
      '2 0 true',
    ]);
    expect((await cup.pairings())[1].second).toEqual({ id: cup.players[1].id, name: null });
    expect((await cup.seats(2)).join('-').split('-').sort()).toEqual(['3', '4', '5', '6', '7', 'bye']);
  });

  it('a voided game gives no points until it is restored, or the organiser sets a result', async () => {
    const cup = await begin(4, { advance: 'manual' });
    const gameId = await cup.play(1);
    const scores = (score) => eventually(async () => expect((await cup.pairings())[0].score).toEqual(score));
    await scores([1, 0]);

    await service.admin.voidGame(gameId, 'mistake');
    await scores(null);
    expect(await cup.table('score', 'played')).toEqual(['1 0 0', '2 0 0', '3 0 0', '4 0 0']);
    await service.admin.unvoidGame(gameId);
    await scores([1, 0]);
    await service.admin.voidGame(gameId, 'cheating');
    await service.admin.setResult(cup.id, 1, { score: [0, 1] });
    await scores([0, 1]);
  });

  it('a knockout’s tie-break goes on through a void and its undoing', async () => {
    const cup = await begin(2, { format: 'knockout', columns: 3, rows: 2, connect: 3 });
    const drawn = await cup.play(1, 0, [1, 2, 3, 1, 2, 3]);
    await cup.play(1, 1, []);

    await service.admin.voidGame(drawn, 'mistake');
    await eventually(async () => expect((await cup.pairings())[0].score).toBeNull());
    await service.admin.unvoidGame(drawn);
    await cup.play(1, 1, [1, 1, 2, 2, 3]);

    await cup.reaches({ status: 'finished' });
    expect(await cup.table('rank')).toEqual(['2 1', '1 2']);
  });

  it('a result that is set ends the game that is being played, and so does a cancellation', async () => {
    const cup = await begin(4);
    const statuses = async () =>
      Promise.all(
        (await cup.pairings()).map(async ({ games }) => (await service.anyone.game(games[0])).status),
      );

    await service.admin.setResult(cup.id, 1, { score: [0, 1], forfeit: true });
    expect(await statuses()).toEqual(['cancelled', 'playing']);
    await service.admin.cancelTournament(cup.id);

    expect([await statuses(), (await cup.table('score'))[0]]).toEqual([['cancelled', 'cancelled'], '3 1']);
    expect(await refusal(service.admin.setResult(cup.id, 2, { score: [1, 0] }))).toBe('409 tournament-over');
  });
});

describe('an organiser', () => {
  const detailOf = (promise) => promise.then(String, ({ problem }) => problem.detail);

  it('changes any setting before the start, and a few after it', async () => {
    const { admin, anyone } = service;
    const { id } = await admin.createTournament({
      name: 'Cpu',
      format: 'swiss',
      rounds: 4,
      clock: { initialSeconds: 5 },
    });
    await admin.enter(id, [(await service.register()).id, (await service.register()).id]);
    const change = (changes) => admin.changeTournament(id, changes);

    expect((await anyone.tournament(id)).warning).toContain('more rounds than opponents');
    expect(await change({ name: 'Cup', rounds: null, clock: { initialSeconds: '50' } })).toMatchObject({
      name: 'Cup',
      rounds: null,
      warning: null,
      entries: 2,
      clock: { initialSeconds: 50, incrementSeconds: 0 },
    });
    expect([(await change({ clock: null })).clock, await refusal(change({ connect: 9 }))]).toEqual([
      null,
      '422 invalid-board',
    ]);
    await admin.startTournament(id);
    expect(await refusal(change({ name: 'Lost', rows: 5 }))).toBe('409 tournament-started');
    expect(await change({ rows: 6, advance: 'manual' })).toMatchObject({ name: 'Cup', advance: 'manual' });
    await admin.cancelTournament(id);
    await change({ name: 'Off' });

    expect((await anyone.tournaments({ status: 'cancelled', limit: 1 })).items).toMatchObject([
      { id, name: 'Off' },
    ]);
  });

  it('corrects a knockout, whose results count, and is asked before that undoes the final', async () => {
    const cup = await begin(4, { format: 'knockout', venue: 'board', countResults: true });
    const set = (pairing, result) => service.admin.setResult(cup.id, pairing, result);
    const wins = () =>
      Promise.all(cup.players.map(async ({ id }) => (await service.anyone.playerStats(id)).wins));
    const [p1, p2] = cup.players;
    await set(1, { score: [1, 0] });
    expect((await set(2, { games: [{ winner: 'draw' }] })).finished).toBe(false);
    expect(
      await refusal(set(2, { games: [{ winner: 'draw' }, { winner: 'first', moves: FIRST_WINS }] })),
    ).toBe('400 invalid-request');
    await set(2, { games: [{ winner: 'draw' }, { winner: 'first', moves: [3, ...FIRST_WINS] }] });
    await set(3, { score: [1, 0] });
    expect(await wins()).toEqual([2, 1, 0, 0]);

    const { problem } = await set(1, { score: [0, 1] }).catch((error) => error);
    expect(problem).toMatchObject({ code: 'later-rounds-played', pairings: [{ id: 3, score: [1, 0] }] });
    expect(problem.detail).toContain(`round 2, ${p1.name} 1–0 ${p2.name}`);
    const retry = { score: [0, 1], cascade: true, note: 'The slip was misread.', idempotencyKey: cup.id };
    expect(await set(1, retry)).toEqual(await set(1, retry));

    expect([await cup.seats(2), await wins()]).toEqual([['2-4'], [0, 1, 0, 1]]);
    await set(4, { games: [{ winner: 'second' }] });
    expect([await cup.table('rank'), await wins()]).toEqual([
      ['4 1', '2 2', '1 3', '3 3'],
      [0, 1, 0, 2],
    ]);
  });

  it('takes back an online round with its games, pairs it again, and finishes early', async () => {
    const cup = await begin(5, { rounds: 4 });
    const { admin, anyone } = service;
    await admin.setResult(cup.id, 1, { score: [1, 0] });
    await admin.setResult(cup.id, 2, { score: [1, 0] });
    const [{ games }] = await cup.pairings(2);

    expect(await admin.takeBackRound(cup.id)).toMatchObject({ round: 1, isHeld: true });
    expect([(await anyone.game(games[0])).status, await refusal(admin.takeBackRound(cup.id))]).toEqual([
      'cancelled',
      '409 round-played',
    ]);
    await admin.setResult(cup.id, 1, { score: [0, 1] });
    const table = await cup.table('rank', 'score', 'buchholz');
    await admin.nextRound(cup.id);
    const [again] = await cup.pairings(2);
    expect((await anyone.game(again.games[0])).status).toBe('playing');

    expect(await admin.finishTournament(cup.id)).toMatchObject({
      status: 'finished',
      round: 1,
      endedEarly: 'organiser',
    });
    expect([
      await cup.table('rank', 'score', 'buchholz'),
      (await anyone.game(again.games[0])).status,
    ]).toEqual([table, 'cancelled']);
  });

  it('gives the players a break before a round’s games', async () => {
    const cup = await begin(2, { breakSeconds: 600 });
    expect([(await cup.pairings())[0].games, (await service.anyone.tournament(cup.id)).breakEndsAt]).toEqual([
      [],
      expect.any(String),
    ]);

    await service.admin.changeTournament(cup.id, { breakSeconds: 1 });

    await cup.play(1);
    await cup.reaches({ status: 'finished', breakEndsAt: null });
  });

  it('can tell who changed a result, and what the table said before', async () => {
    const cup = await begin(2, { venue: 'board', countResults: true });
    const [ola, jan] = cup.players;
    const key = await service.admin.createKey('Front desk', 'organiser');
    await service.admin.setResult(cup.id, 1, { score: [1, 0] });
    await service.request(`POST /v1/admin/tournaments/${cup.id}/pairings/1/result`, {
      as: key,
      body: { score: [0, 1], note: 'Misread.' },
    });

    const audit = (await allPages((page) => service.admin.tournamentAudit(cup.id, page), 3)).flat();
    const changed = audit.at(-1);
    const leader = async (moment) => (await ola.standings(cup.id, moment)).items[0]?.player.id;

    expect(audit[0]).toMatchObject({ version: 1, note: null, message: 'Cup is open.' });
    expect(changed).toMatchObject({
      type: 'ResultSet',
      actorName: 'Front desk',
      note: 'Misread.',
      message: `Result corrected: ${ola.name} 0, ${jan.name} 1, in round 1 of Cup. It was 1–0.`,
    });
    expect([
      await leader({ position: changed.position - 1 }),
      await leader({ asOf: changed.at }),
      await leader({ position: changed.position }),
      await leader({ position: 0 }),
    ]).toEqual([ola.id, ola.id, jan.id, undefined]);
    expect((await ola.pairings(cup.id, { asOf: changed.at })).items).toMatchObject([{ score: [1, 0] }]);
    expect([
      await detailOf(leader({ position: 1, asOf: changed.at })),
      await refusal(leader({ position: 1e9 })),
    ]).toEqual(['position cannot be given with asOf.', '400 invalid-request']);

    const appeal = { score: [0, 1], note: 'The appeal is refused.', idempotencyKey: cup.id };
    for (const again of [appeal, appeal, { score: [0, 1] }]) await service.admin.setResult(cup.id, 1, again);
    const since = async () => (await service.admin.tournamentAudit(cup.id)).items.slice(audit.length - 1);
    expect(await since()).toMatchObject([{ note: 'Misread.' }, { note: appeal.note }]);

    await jan.erase();
    expect(await since()).toMatchObject([
      { note: null },
      { note: null, message: `Result confirmed: ${ola.name} 0, A former player 1, in round 1 of Cup.` },
    ]);
  });
});

describe('a player who leaves', () => {
  it('loses the game that they are playing, and is not taken into the next', async () => {
    const cup = await begin(2, { gamesPerPairing: 2 });
    const gameId = await cup.play(1, 0, [4, 4]);

    await cup.players[1].withdraw(cup.id);

    await cup.reaches({ status: 'finished' });
    expect(await cup.pairings()).toMatchObject([
      {
        games: [gameId],
        results: [
          { score: [1, 0], forfeit: false },
          { score: [1, 0], forfeit: true },
        ],
      },
    ]);
  });

  it.each(['online', 'board'])('before a disc, %s, holds up no round', async (venue) => {
    const cup = await begin(2, { venue });

    await service.admin.withdraw(cup.id, cup.players[0].id);

    expect(await cup.pairings()).toMatchObject([{ score: [0, 1], forfeit: true, finished: true }]);
    await cup.reaches({ status: 'finished' });
  });

  it('and comes back is not left waiting for the game that was called off', async () => {
    const cup = await begin(4, { gamesPerPairing: 2 });
    const [{ second }] = await cup.pairings();

    await service.admin.withdraw(cup.id, second.id);
    await eventually(async () =>
      expect((await service.anyone.readiness()).reactors.filter(({ lag }) => lag > 0)).toEqual([]),
    );
    await service.admin.enter(cup.id, [second.id]);
    await service.admin.setResult(cup.id, 1, { score: [2, 0] });
    await service.admin.setResult(cup.id, 1, { games: [] });
    await cup.play(1, 1);

    await eventually(async () =>
      expect((await cup.pairings())[0]).toMatchObject({ score: [0, 1], finished: true }),
    );
  });

  it('by a suspension after a knockout’s end is withdrawn if a correction reopens it', async () => {
    const cup = await begin(4, { format: 'knockout', venue: 'board' });
    for (const pairing of [1, 2, 3]) await service.admin.setResult(cup.id, pairing, { score: [1, 0] });
    await service.admin.suspend(cup.players[1].id);
    await eventually(async () =>
      expect((await service.anyone.readiness()).reactors.filter(({ lag }) => lag > 0)).toEqual([]),
    );

    await service.admin.setResult(cup.id, 1, { score: [0, 1], cascade: true });

    await cup.reaches({ status: 'finished' });
    expect((await cup.table('rank', 'withdrawn')).slice(0, 2)).toEqual(['4 1 false', '2 2 true']);
  });

  it('by a suspension is withdrawn however soon they are reinstated, and can be entered again', async () => {
    const cup = await begin(6, { venue: 'board' });
    const { id } = cup.players[0];
    const isWithdrawn = async () =>
      (await service.anyone.standings(cup.id, { player: id })).items[0].withdrawn;

    await service.admin.suspend(id);
    await service.admin.reinstate(id);
    expect(await isWithdrawn()).toBe(true);
    await service.admin.enter(cup.id, [id]);

    await eventually(async () =>
      expect((await service.anyone.readiness()).reactors.map(({ lag }) => lag)).toEqual([0, 0]),
    );
    expect(await isWithdrawn()).toBe(false);
  });
});

describe('after all that', () => {
  const settled = ({ anyone }) =>
    eventually(async () => expect((await anyone.readiness()).reactors.map(({ lag }) => lag)).toEqual([0, 0]));
  const tablesOf = async ({ anyone }) =>
    Promise.all(
      (await anyone.tournaments()).items.map(async (cup) => [
        cup,
        await anyone.standings(cup.id),
        await anyone.pairings(cup.id),
      ]),
    );

  it('the log verifies, and neither a rebuild nor an import starts a game', async () => {
    await settled(service);
    const [head, tables] = [await service.admin.head(), await tablesOf(service)];

    for (const { name } of (await service.admin.projections()).items) await rebuilt(service.admin, name);
    const copy = await importedFrom(service.admin);
    await settled(copy);

    expect(await verified(service.admin)).toMatchObject({ ok: true, findings: [], head });
    expect([await tablesOf(service), await tablesOf(copy), await copy.admin.head()]).toEqual([
      tables,
      tables,
      head,
    ]);
  });

  it.each([
    [
      'RoundPaired',
      `jsonb_set(data, '{pairings,0}', jsonb_build_object('first', data #> '{pairings,0,second}', 'second', data #> '{pairings,0,first}'))`,
      'The rules give RoundPaired',
    ],
    ['GameScored', `data || '{"halves": [0, 2]}'`, 'No game of this tournament has ended so.'],
  ])('verify finds a %s that was changed', async (type, change, why) => {
    const club = await startService();
    const cup = await begin(2, {}, club);
    await cup.play(1);
    await cup.reaches({ status: 'finished' });

    const { admin } = await club.restart(async ({ database }) => {
      await database.query(
        `ALTER TABLE events DISABLE TRIGGER append_only; UPDATE events SET data = ${change} WHERE type = '${type}'`,
      );
      await recomputeChain(database);
    });

    expect((await verified(admin)).findings).toMatchObject([
      { layer: 'rules', message: expect.stringContaining(why) },
    ]);
  });
});
