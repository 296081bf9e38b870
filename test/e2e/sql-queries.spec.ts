import { beforeAll, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { caughtUp, verified } from '../support/admin.js';
import { eventually } from '../support/eventually.js';
import { fromRoot } from '../support/processes.js';
import { FIRST_WINS, startService } from '../support/service.js';

const SECOND_WINS = [4, 3, 4, 3, 5, 3, 5, 3];
const STRENGTH = { Ola: 2, Jan: 1, Ewa: 1, Janek: 1 };

let service, players, may, open, online, pairings;

/** A round robin at real boards, in which Ola wins, and Jan and Ewa draw. */
async function playEvening(name, entries, settings) {
  const { admin, anyone } = service;
  const { id } = await admin.createTournament({ name, format: 'round-robin', venue: 'board', ...settings });
  await admin.enter(id, entries);
  await admin.startTournament(id);
  await eventually(async () => {
    for (const { id: pairing, first, second, finished } of (await anyone.pairings(id)).items) {
      const points = finished || (Math.sign(STRENGTH[first.name] - STRENGTH[second.name]) + 1) / 2;
      if (!finished) await admin.setResult(id, pairing, { score: [points, 1 - points] });
    }
    expect((await anyone.tournament(id)).status).toBe('finished');
  });
  return id;
}

beforeAll(async () => {
  service = await startService();
  const { admin, anyone } = service;
  players = [await service.register('Ola'), await service.register('Jan'), await service.register('Ewa')];
  const [ola, jan] = players;
  online = await service.play(ola, jan, FIRST_WINS);
  await service.play(jan, ola, FIRST_WINS);
  await service.play(ola, jan, SECOND_WINS);
  await service.play(ola, jan, SECOND_WINS, { rated: false });

  may = await playEvening('League, May', ['Ola', 'Jan', 'Ewa']);
  const janek = await service.register('Janek');
  await playEvening('League, June', ['Ola', 'Janek']);
  await admin.merge(janek.id, jan.id);
  await playEvening('Friendly', ['Ola', 'Ewa'], { countResults: true });

  ({ id: open } = await admin.createTournament({ name: 'Open', format: 'swiss', venue: 'board', rounds: 2 }));
  await admin.enter(open, ['Ola', 'Jan', 'Ewa']);
  await admin.startTournament(open);
  await admin.setResult(open, 1, { score: [1, 0] });
  await eventually(async () => expect((await anyone.tournament(open)).round).toBe(2));
  await caughtUp(admin);
  await admin.takeBackRound(open);
  await admin.setResult(open, 1, { score: [0, 1], forfeit: true });

  pairings = { [may]: (await anyone.pairings(may)).items, [open]: (await anyone.pairings(open)).items };
  await caughtUp(admin);
}, 60_000);

async function select(sql, parameters) {
  let rows;
  service = await service.restart(async ({ database }) => (rows = await database.query(sql, parameters)));
  return rows;
}

async function runExample(name) {
  const sql = readFileSync(fromRoot(`examples/sql/${name}.sql`), 'utf8');
  return (await select(sql)).map((row) => Object.values(row).join(' | '));
}

it('has the pairings that the API has, after a round was taken back and a result changed', async () => {
  const rows = await select(
    'SELECT * FROM reporting.pairings WHERE tournament_id = ANY ($1) ORDER BY tournament_id, pairing_id',
    [[may, open]],
  );

  expect(rows).toEqual(
    [may, open].flatMap((id) =>
      pairings[id].map(({ id: pairing, round, board, first, second, score, forfeit, finished, winner }) => ({
        tournament_id: id,
        tournament_name: id === may ? 'League, May' : 'Open',
        pairing_id: pairing,
        round,
        board,
        first_player_id: first.id,
        first_player_name: first.name,
        second_player_id: second?.id ?? null,
        second_player_name: second?.name ?? null,
        first_score: score?.[0] ?? null,
        second_score: score?.[1] ?? null,
        forfeit,
        finished,
        winner,
      })),
    ),
  );
  expect(rows).toHaveLength(6 + 2);
  expect(await verified(service.admin)).toMatchObject({ ok: true });
});

it('has each game’s tournament and moves, and whether it was recorded', async () => {
  const rows = await select('SELECT * FROM reporting.games ORDER BY created_at');

  expect(rows[0]).toMatchObject({
    game_id: online.id,
    tournament_id: null,
    recorded: false,
    move_list: FIRST_WINS,
  });
  expect(rows.at(-1)).toMatchObject({ tournament_id: expect.any(String), recorded: true, move_list: [] });
});

it('runs the example of a cross-table', async () => {
  expect(await runExample('cross-table')).toEqual([
    '1 | Ola | x 1 1 | 2',
    '2 | Ewa | 0 x 0.5 | 0.5',
    '2 | Jan | 0 0.5 x | 0.5',
  ]);
});

it('runs the example of a league', async () => {
  expect(await runExample('league')).toEqual(['1 | Ola | 2 | 3', '2 | Ewa | 1 | 0.5', '2 | Jan | 2 | 0.5']);
});

it('runs the example of openings', async () => {
  expect(await runExample('openings')).toEqual(['1,2,1 | 2 | 100', '4,3,4 | 1 | 0']);
});
