import { beforeAll, expect, it } from '@jest/globals';
import { importedFrom, rebuilt, verified } from '../support/admin.js';
import { recomputeChain } from '../support/chain.js';
import { proven } from '../support/proven.js';
import { FIRST_WINS, refusal, startService, withoutEvents } from '../support/service.js';

let service;

beforeAll(async () => {
  service = await startService({ FOURFOLD_RATED_BOARDS: '7x6x4' });
});

async function recorded(changes) {
  const [ola, jan] = [await service.register(), await service.register()];
  const record = { first: ola.id, second: jan.id, winner: 'first', playedAt: '2025-03-12', ...changes };
  return { ola, jan, record, game: await service.admin.recordGame(record) };
}

const countedFor = async ({ id }) => (await service.anyone.ratings(id)).items.map(({ gameId }) => gameId);
const eventsOf = async ({ id }) => (await service.admin.events({ stream: id })).items;
const notesOn = async ({ id }) => (await service.admin.audit(id)).items.flatMap(({ note }) => note ?? []);

it('a correction takes the game’s place in one append, and keeps what it leaves out', async () => {
  const { game, ola, jan } = await recorded({ color: 'green', moves: [4, 4] });

  const right = await service.admin.correctGame(game.id, { winner: 'second' });

  const { players, moves, first, createdAt } = game;
  expect(right).toMatchObject({ players, moves, first, createdAt, rated: true, voided: false });
  expect(right).toMatchObject({ corrects: game.id, correctedBy: null, result: { winner: 'red' } });
  const old = { id: game.id, voided: true, corrects: null, correctedBy: right.id };
  await rebuilt(service.admin, 'games');
  expect((await service.anyone.games({ player: ola.id })).items).toMatchObject([withoutEvents(right), old]);
  expect(await service.anyone.replay(game.id)).toMatchObject(old);
  expect(await proven(service.admin, game)).toMatchObject(old);
  expect(await proven(service.admin, right)).toMatchObject({ corrects: game.id });

  const [result, voided] = [(await eventsOf(right)).at(-1), (await eventsOf(game)).at(-1)];
  expect(voided).toMatchObject({
    position: result.position + 1,
    requestId: result.requestId,
    data: { reason: 'mistake', correctedBy: right.id },
  });
  expect(await countedFor(jan)).toEqual([right.id]);
  expect(await service.anyone.playerStats(jan.id)).toMatchObject({ wins: 1, losses: 0 });
});

it.each([
  [{ moves: FIRST_WINS }, { moves: [3, ...FIRST_WINS] }, { result: { winner: 'green', reason: 'line' } }],
  [{ moves: FIRST_WINS }, { moves: [] }, { rated: true, result: { winner: 'red', reason: 'adjudication' } }],
  [{ moves: FIRST_WINS }, { moves: [], winner: 'draw' }, { result: { winner: null } }],
  [{ moves: [4] }, { moves: [4, 4] }, { rated: true }],
  [{ rated: false }, { winner: 'draw' }, { rated: false }],
  [{ rated: false }, { rated: true }, { rated: true }],
  [{}, { columns: 8 }, { columns: 8, rows: 6, rated: false }],
  [{}, { playedAt: '2025-06-01 18:00', tz: 'Europe/Warsaw' }, { finishedAt: '2025-06-01T16:00:00.000Z' }],
])('%j, corrected with %j, is %j', async (record, changes, expected) => {
  const { game } = await recorded(record);

  expect(await service.admin.correctGame(game.id, changes)).toMatchObject(expected);
});

it.each([
  [
    { moves: FIRST_WINS },
    { winner: 'second' },
    'by the moves the first player wins. Send a winner and moves',
  ],
  [{}, { moves: [3, ...FIRST_WINS] }, 'winner is first, but by the moves the second player wins.'],
  [{}, { second: 'Nobody' }, 'The second player is not known here.'],
  [{ moves: [7, 7] }, { columns: 5 }, 'Move 1: There is no column 7.'],
  [{}, { playedAt: '2999-01-01' }, 'not in the future'],
  [{}, { expectedVersion: 1 }, 'The game is at version 3'],
])('%j cannot be corrected with %j, and nothing is stored', async (record, changes, sentence) => {
  const [{ game }, head] = [await recorded(record), await service.admin.head()];

  await expect(service.admin.correctGame(game.id, changes)).rejects.toThrow(sentence);
  expect(await service.admin.head()).toEqual(head);
});

it('a retry gets the first answer, and of two organisers one is refused', async () => {
  const { game, ola } = await recorded();
  const requests = ['second', 'draw'].map((winner) => ({ winner, note: winner, idempotencyKey: winner }));

  const replies = await Promise.allSettled(requests.map((each) => service.admin.correctGame(game.id, each)));

  const won = replies.findIndex(({ value }) => value);
  expect(replies[1 - won].reason).toMatchObject({ code: 'game-corrected' });
  expect(await service.admin.correctGame(game.id, requests[won])).toEqual(replies[won].value);
  expect(await refusal(service.admin.correctGame(game.id, { ...requests[won], rated: false }))).toBe(
    '422 idempotency-key-reused',
  );
  expect(await countedFor(ola)).toEqual([replies[won].value.id]);
  expect(await notesOn(game)).toEqual([requests[won].note]);
});

it('only the last of a chain of corrections can count', async () => {
  const { game, ola } = await recorded();
  const second = await service.admin.correctGame(game.id, { winner: 'draw' });
  const third = await service.admin.correctGame(second.id, { winner: 'second' });
  await service.admin.voidGame(third.id, 'cheating');

  for (const { id } of [game, second])
    expect(await refusal(service.admin.unvoidGame(id))).toBe('409 game-corrected');
  expect(await refusal(service.admin.correctGame(third.id, { winner: 'draw' }))).toBe('409 game-voided');
  expect(await countedFor(ola)).toEqual([]);
  await service.admin.unvoidGame(third.id);
  expect(await countedFor(ola)).toEqual([third.id]);
});

it('a game that was played here cannot be corrected', async () => {
  const { id } = await service.play(await service.register(), await service.register(), FIRST_WINS);

  expect(await refusal(service.admin.correctGame(id, { rated: false }))).toBe('409 game-not-recorded');
});

it('the old sheet, recorded again, brings nothing back', async () => {
  const { record, ola, game } = await recorded();
  const sheet = [{ ...record, reference: 'row-1' }];
  const [{ id }] = (await service.admin.recordGames(sheet)).items;
  const right = await service.admin.correctGame(id, { winner: 'second' });

  expect((await service.admin.recordGames(sheet)).items).toEqual([{ status: 'known', id }]);
  expect(await countedFor(ola)).toEqual([game.id, right.id]);
});

it('a suspended player may stay in a game, but not come into one', async () => {
  const [{ game, jan }, other] = [await recorded(), await recorded()];
  await service.admin.suspend(jan.id);

  expect(await service.admin.correctGame(game.id, { second: jan.id, winner: 'draw' })).toMatchObject({
    corrects: game.id,
  });
  expect(await refusal(service.admin.correctGame(other.game.id, { second: jan.id }))).toBe('403 suspended');
});

it.each(['left', 'came'])('the note is on both games, and is erased with the player who %s', async (who) => {
  const [{ game, jan: left }, came] = [await recorded(), await service.register()];
  const right = await service.admin.correctGame(game.id, { second: came.name, note: 'The other twin' });
  expect([await notesOn(game), await notesOn(right)]).toEqual([['The other twin'], ['The other twin']]);

  await service.admin.erase({ left, came }[who].id);

  expect([await notesOn(game), await notesOn(right)]).toEqual([[], []]);
  expect(await service.admin.correctGame(right.id, { winner: 'draw' })).toMatchObject({ corrects: right.id });
});

it('all of that verifies, also in a copy', async () => {
  expect(await verified(service.admin)).toMatchObject({ ok: true, findings: [] });
  expect(await verified((await importedFrom(service.admin)).admin)).toMatchObject({ ok: true, findings: [] });
});

it('verify finds a correction whose original is merely voided, and a void that no correction comes with', async () => {
  const [{ game }, { game: other }] = [await recorded(), await recorded()];
  const right = await service.admin.correctGame(game.id, { winner: 'draw' });
  await service.admin.voidGame(other.id, 'mistake');

  service = await service.restart(async ({ database }) => {
    await database.query('ALTER TABLE events DISABLE TRIGGER append_only');
    for (const [{ id }, correctedBy] of [[game], [other, right.id]])
      await database.query("UPDATE events SET data = $2::jsonb WHERE stream = $1 AND type = 'GameVoided'", [
        `game-${id}`,
        JSON.stringify({ reason: 'mistake', correctedBy }),
      ]);
    await recomputeChain(database);
  });

  const { findings } = await verified(service.admin);
  expect(findings.filter(({ layer }) => layer === 'rules')).toMatchObject([
    { game: game.id },
    { game: other.id },
  ]);
});
