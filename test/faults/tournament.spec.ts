import { expect, it } from '@jest/globals';
import { randomInt } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { FourfoldClient } from '#client';
import { rebuilt, verified } from '../support/admin.js';
import { atEnd } from '../support/cleanup.js';
import { createDatabase, runSql } from '../support/databases.js';
import { range } from '../support/event-store.js';
import { eventually } from '../support/eventually.js';
import { freePort } from '../support/ports.js';
import { serve } from '../support/processes.js';
import { startOwnPostgres } from '../support/programs.js';
import { allPages, connectTo, environmentFor } from '../support/service.js';

const [BOTS, BOARDS, ROUNDS] = [33, 16, 6];
const SHOW_UP_SECONDS = 12;

/** Each strikes while the `nth` event of its type is being appended. */
const FAULTS = [
  // The last result of round 1.
  { strike: 'killWriter', type: 'GameScored', nth: BOARDS, round: 1 },
  // Round 3 is paired, and no node is left to start its games.
  { strike: 'killBoth', type: 'RoundPaired', nth: 3, round: 2 },
  // Half way through the games that begin round 4.
  { strike: 'crash', type: 'GameCreated', nth: 3.5 * BOARDS, round: 4 },
  // The games of round 5 are started, and no node is left to note that.
  { strike: 'killBoth', type: 'GameCreated', nth: 4 * BOARDS + 1, round: 5 },
  { strike: 'killWriter', type: 'TournamentFinished', nth: 1, round: ROUNDS },
];

/** These moments last a millisecond or so, so the append waits at each until its fault has struck. */
const PAUSES = `
  CREATE TABLE pauses (id integer PRIMARY KEY, type text, nth integer);
  INSERT INTO pauses VALUES ${FAULTS.map(({ type, nth }, id) => `(${id}, '${type}', ${nth})`).join()};

  CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS $$
  DECLARE
    due integer := (SELECT id FROM pauses
                     WHERE type = NEW.type AND nth = 1 + (SELECT count(*) FROM events WHERE type = NEW.type));
  BEGIN
    WHILE EXISTS (SELECT FROM pauses WHERE id = due) LOOP
      PERFORM set_config('application_name', 'paused ' || due, true), pg_sleep(0.02);
    END LOOP;
    RETURN NEW;
  END $$;
  CREATE TRIGGER pause BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION pause()`;

/** Each has a role of its own, by which Postgres can say whose append it is running. */
async function startNode(postgres, role) {
  await runSql(postgres.url, `CREATE ROLE ${role} SUPERUSER LOGIN PASSWORD '${role}'`);
  const { href: url } = Object.assign(new URL(postgres.url), { username: role, password: role });
  const environment = { ...environmentFor({ url }), PORT: String(await freePort()), FOURFOLD_POOL_SIZE: '5' };
  let process = await serve(environment);
  return {
    role,
    url: process.url,
    kill: () => process.kill('SIGKILL'),
    start: async () => (process = await serve(environment)),
  };
}

/** Strikes at each pause in turn. Resolves with what the log said of the tournament each time. */
async function strikeAll(postgres, nodes, play) {
  const sql = (statement) => runSql(postgres.url, statement);
  const progress = async () =>
    (
      await sql(`SELECT count(*) FILTER (WHERE type = 'RoundPaired')::integer AS round,
                        bool_or(type = 'TournamentFinished') AS "isOver"
                   FROM events`)
    )[0];
  const struck = [];

  for (const [id, { strike }] of FAULTS.entries()) {
    const writer = await eventually(async () => {
      const rows = await sql(
        `SELECT pid, usename FROM pg_stat_activity WHERE application_name = 'paused ${id}'`,
      );
      expect(rows).toHaveLength(1);
      return rows[0];
    });
    // Or else the next pause could hold the log while a node is starting.
    play.isHeld = true;
    const before = await progress();
    const victims = nodes.filter(
      ({ role }) => strike === 'killBoth' || (strike === 'killWriter' && role === writer.usename),
    );

    await Promise.all(victims.map((node) => node.kill()));
    if (strike === 'crash') await postgres.crash().then(postgres.start);
    // Postgres would commit the dead node's append. Here it is lost, and the other node must make up for it alone.
    if (strike === 'killWriter') await sql(`SELECT pg_terminate_backend(${writer.pid}, 30000)`);
    await sql(`DELETE FROM pauses WHERE id = ${id}`);
    if (strike === 'killWriter') await eventually(async () => expect(await progress()).not.toEqual(before));

    await Promise.all(victims.map((node) => node.start()));
    play.isHeld = false;
    struck.push({ ...before, killed: victims.length });
  }
  return struck;
}

/** Moves at random, on whichever node answers. */
async function playAs({ id, token }, nodes, play) {
  const { signal } = play;
  while (!signal.aborted) {
    const bot = new FourfoldClient({ url: nodes[randomInt(2)].url, token, retries: 0, signal });
    try {
      for await (const { game } of bot.watchMyGames()) {
        if (game.players[game.turn]?.id !== id) continue;
        while (play.isHeld && !signal.aborted) await sleep(50);
        const open = [...game.board[0]].flatMap((mark, index) => (mark === '.' ? index + 1 : []));
        await bot.dropDisc(game.id, open[randomInt(open.length)], { expectedVersion: game.version });
      }
    } catch (error) {
      if (error.status <= 500 && error.code !== 'version-conflict') play.surprises.push(error.message);
      await sleep(200);
    }
  }
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** By player, from the games alone. A round with no game is a bye: a win over a dummy who has the player's own score, up to half the rounds. */
function recount(playerIds, games) {
  const sidesOf = (id) =>
    games.flatMap(({ players: { red, green }, result: { winner } }) => {
      if (red.id !== id && green.id !== id) return [];
      const [color, opponent] = red.id === id ? ['red', green.id] : ['green', red.id];
      return { opponent, points: winner ? Number(winner === color) : 0.5 };
    });
  const roundsOf = (id) => [
    ...sidesOf(id),
    ...Array(ROUNDS - sidesOf(id).length).fill({ opponent: id, points: 1 }),
  ];
  const scoreOf = (id) => sum(roundsOf(id).map(({ points }) => points));

  function figuresOf(id) {
    const [wins, draws, losses] = [1, 0.5, 0].map(
      (worth) => sidesOf(id).filter(({ points }) => points === worth).length,
    );
    const strengthOf = ({ opponent }) => Math.min(scoreOf(opponent), opponent === id ? ROUNDS / 2 : ROUNDS);
    const strengths = roundsOf(id).map(strengthOf);
    return {
      score: scoreOf(id),
      played: sidesOf(id).length,
      wins,
      draws,
      losses,
      buchholzCut1: sum(strengths) - Math.min(...strengths),
      buchholz: sum(strengths),
      sonnebornBerger: sum(roundsOf(id).map((round) => round.points * strengthOf(round))),
    };
  }

  const rows = playerIds.map((id) => [id, figuresOf(id)]);
  const isAhead = (one, other) =>
    ['score', 'buchholzCut1', 'buchholz', 'sonnebornBerger']
      .map((key) => one[key] - other[key])
      .find(Boolean) > 0;
  return Object.fromEntries(
    rows.map(([id, figures]) => [
      id,
      { ...figures, rank: 1 + rows.filter(([, other]) => isAhead(other, figures)).length, withdrawn: false },
    ]),
  );
}

it.concurrent(
  'a Swiss of 33 bots ends by itself through killed nodes and a crash, and a rebuild starts no game',
  async () => {
    const postgres = await startOwnPostgres();
    const nodes = await Promise.all(['one', 'two'].map((role) => startNode(postgres, role)));
    const { anyone, admin, register } = await connectTo(nodes[0].url, { retries: 12, timeoutMs: 60_000 });
    const bots = await Promise.all(range(1, BOTS).map(() => register()));
    // On so small a board the games are short, and many are drawn.
    const terms = { format: 'swiss', rounds: ROUNDS, columns: 4, rows: 4 };
    const { id } = await admin.createTournament({ name: 'Open', ...terms });
    await Promise.all(bots.map((bot) => bot.enter(id)));
    await runSql(postgres.url, PAUSES);
    await admin.startTournament(id);

    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    atEnd(() => stop.abort());
    const play = { signal: stop.signal, isHeld: false, surprises: [] };
    const playing = Promise.all(bots.map((bot) => playAs(bot, nodes, play)));
    const struck = await strikeAll(postgres, nodes, play).finally(() => stop.abort());
    await playing;

    const killed = { killWriter: 1, killBoth: 2, crash: 0 };
    expect(struck).toEqual(
      FAULTS.map(({ strike, round }) => ({ round, isOver: false, killed: killed[strike] })),
    );
    expect(play.surprises).toEqual([]);
    const settled = () =>
      eventually(async () => {
        const { projections, reactors } = await anyone.readiness();
        expect([...projections, ...reactors].map(({ lag }) => lag)).toEqual(Array(5).fill(0));
      });
    const all = async (read) => (await allPages(read, 100)).flat();
    const read = async () => ({
      head: await admin.head(),
      tournament: await anyone.tournament(id),
      pairings: await all((page) => anyone.pairings(id, page)),
      standings: await all((page) => anyone.standings(id, page)),
      games: await all((page) => anyone.games({ tournament: id, ...page })),
    });
    await settled();
    const stored = await read();
    const { tournament, pairings, standings, games } = stored;
    const log = await all((page) => admin.events(page));
    const ofType = (wanted) => log.filter(({ type }) => type === wanted);

    expect(tournament).toMatchObject({ status: 'finished', round: ROUNDS });
    const met = pairings.filter(({ second }) => second);
    const byes = pairings.filter(({ second }) => !second);
    const distinct = (values) => new Set(values).size;
    expect([
      met.length,
      distinct(met.map(({ first, second }) => [first.id, second.id].sort().join())),
      byes.length,
      distinct(byes.map(({ first }) => first.id)),
    ]).toEqual([ROUNDS * BOARDS, ROUNDS * BOARDS, ROUNDS, ROUNDS]);
    expect(
      ofType('GameCreated')
        .map(({ data }) => `${data.gameId} of ${data.tournamentId}`)
        .sort(),
    ).toEqual(met.map((pairing) => `${pairing.games.join()} of ${id}`).sort());
    expect(
      ofType('GameScored')
        .map(({ data }) => data.pairing)
        .sort(),
    ).toEqual(met.map(({ id }) => id).sort());
    expect(games.map(({ id, players: { red, green } }) => [id, red.id, green.id].join()).sort()).toEqual(
      met.map(({ games, first, second }) => [...games, first.id, second.id].join()).sort(),
    );
    expect(games.filter(({ result }) => result.reason === 'timeout')).toEqual([]);
    expect(
      Object.fromEntries(standings.map(({ player, decidedBy: _, ...figures }) => [player.id, figures])),
    ).toEqual(
      recount(
        bots.map(({ id }) => id),
        games,
      ),
    );
    expect(await verified(admin)).toMatchObject({ ok: true, findings: [] });

    const names = (await admin.projections()).items.map(({ name }) => name);
    for (const name of names) await rebuilt(admin, name);
    await settled();

    expect(names.toSorted()).toEqual(['games', 'rankings', 'tournaments']);
    expect(await read()).toEqual(stored);
  },
  300_000,
);

it.concurrent(
  'downtime forfeits nobody, though staying away afterwards does',
  async () => {
    const environment = environmentFor(await createDatabase());
    const nodes = await Promise.all([serve(environment), serve(environment)]);
    const before = await connectTo(nodes[0].url);
    const players = await Promise.all(range(1, 4).map(() => before.register()));
    const terms = { format: 'swiss', rounds: 1, showUpSeconds: SHOW_UP_SECONDS };
    const { id } = await before.admin.createTournament({ name: 'Cup', ...terms });
    await Promise.all(players.map((player) => player.enter(id)));
    await before.admin.startTournament(id);

    await Promise.all(nodes.map((node) => node.kill('SIGKILL')));
    await sleep(1000 * (SHOW_UP_SECONDS + 1));
    const { anyone, admin } = await connectTo((await serve(environment)).url, { retries: 3 });
    // Long enough for a forfeit, if one were to come.
    await sleep(1000);

    const { items } = await anyone.pairings(id);
    expect(items.map(({ score }) => score)).toEqual([null, null]);
    const [{ first, second, games }] = items;
    for (const mover of [first, second])
      await anyone.withToken(players.find(({ id }) => id === mover.id).token).dropDisc(games[0], 4);
    await anyone.withToken(players.find(({ id }) => id === items[1].second.id).token).me();

    await eventually(async () =>
      expect((await anyone.pairings(id)).items).toMatchObject([
        { score: null, forfeit: false },
        { score: [0, 1], forfeit: true },
      ]),
    );
    expect(await anyone.game(games[0])).toMatchObject({ status: 'playing', moves: [4, 4] });
    expect((await verified(admin)).findings).toEqual([]);
  },
  120_000,
);
