import { beforeAll, describe, expect, it } from '@jest/globals';
import { rebuilt, verified } from '../support/admin.js';
import { recomputeChain } from '../support/chain.js';
import { command } from '../support/command.js';
import { gameCreated, gameWon, rematchCreated } from '../support/given.js';
import { ADMIN_TOKEN, FIRST_WINS, refusal, startService } from '../support/service.js';

// The log: 1 and 2 register Ola and Jan. Ola's win is 3 to 12, with its discs at 5 to 11. A live game is 13 to 16.

const TABLES = ['events', 'players', 'checkpoints', 'reactors', 'game_rows', 'ranking_rows'];

let service, ola, jan, won, live, head;

beforeAll(async () => {
  service = await startService();
  [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
  [won, live] = [await service.play(ola, jan, FIRST_WINS), await service.play(jan, ola, [4, 4])];
  head = await service.admin.head();
  await Promise.all([ola.games(), ola.ranking(), ola.tournaments()]);

  service = await service.restart(async ({ database }) => {
    await database.query('ALTER TABLE events DISABLE TRIGGER append_only');
    for (const table of TABLES) await database.query(`CREATE TABLE genuine_${table} AS TABLE ${table}`);
    // The first two are generated, and cannot be put back. The column after them is empty here.
    await database.query('ALTER TABLE genuine_game_rows DROP finished_at, DROP voided, DROP tournament_id');
  });
});

/** Starts from the genuine store, and runs the SQL on it. */
async function tamper(sql, { cover = false } = {}) {
  service = await service.restart(async ({ database }) => {
    for (const table of TABLES)
      await database.query(`DELETE FROM ${table}; INSERT INTO ${table} TABLE genuine_${table}`);
    await database.query(sql);
    if (cover) await recomputeChain(database);
  });
}

async function findings(noted) {
  const { ok, findings } = await verified(service.admin, noted);
  expect(ok).toBe(findings.length === 0);
  return findings.map(({ kind, ...finding }) => finding);
}

const inChain = (position, message) => ({ layer: 'chain', position, message });
const against = (game, position, why) => ({
  layer: 'rules',
  game: game.id,
  position,
  message: expect.stringContaining(why),
});
const fourfold = (...args) =>
  command(args, { FOURFOLD_URL: service.url, FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN }).ended;

it('finds nothing in a genuine store, and appends nothing', async () => {
  expect(await verified(service.admin, head)).toEqual({
    kind: 'verdict',
    ok: true,
    checked: 16,
    head,
    findings: [],
  });
  expect(await service.admin.head()).toEqual(head);
});

describe('the chain', () => {
  it('shows each changed event, whichever column was changed', async () => {
    const changes = [
      `stream = 'player-other'`,
      `actor = 'admin'`,
      `schema_version = 0`,
      `request_id = NULL`,
      `data = data || '{"column": 5}'`,
      `at = at + interval '1 ms'`,
      `at = 'infinity'`,
      `data = data || '{"row": 1.5}'`,
      `key_hash = sha256('')`,
      `fingerprint = NULL`,
      `type = 'GameDrawn'`,
      `version = 99`,
      `at = ((at AT TIME ZONE 'UTC') || 'Z BC')::timestamptz`,
    ];
    await tamper(
      changes.map((change, index) => `UPDATE events SET ${change} WHERE position = ${index + 1}`).join(';'),
    );

    expect((await findings()).filter(({ layer }) => layer === 'chain')).toEqual(
      changes.map((_, index) =>
        inChain(index + 1, `The event at position ${index + 1} does not match its hash.`),
      ),
    );
  });

  it('shows a deleted event, and its game', async () => {
    await tamper('DELETE FROM events WHERE position = 6');

    expect(await findings()).toEqual([
      inChain(6, 'Position 6 is missing.'),
      against(won, 7, 'It has version 5, where 4 is due.'),
    ]);
  });

  it('shows two swapped events', async () => {
    await tamper(`UPDATE events SET position = -position WHERE position IN (1, 2);
                  UPDATE events SET position = 3 + position WHERE position < 0`);

    expect((await findings()).map(({ layer, position }) => `${layer} ${position}`)).toEqual([
      'chain 1',
      'chain 2',
      'chain 3',
    ]);
  });

  it('shows an event that was slipped in before the first', async () => {
    await tamper(`INSERT INTO events (position, at, version, schema_version, stream, type, data, hash)
                  VALUES (0, now(), 1, 1, 'player-x', 'PlayerRegistered', '{}', '')`);

    expect((await findings())[0]).toEqual(inChain(0, 'There is an event at position 0, before the first.'));
  });
});

describe('a cut tail', () => {
  beforeAll(() => tamper('DELETE FROM events WHERE position > 14'));

  it('shows in the read models, which have seen more, and must not be rebuilt unawares', async () => {
    expect(await findings()).toEqual([
      inChain(
        15,
        expect.stringMatching(/^The log ends at position 14, but the read models have seen 16 events/),
      ),
    ]);
    expect((await fourfold('verify')).stderr).not.toContain('fourfold rebuild');
  });

  it('shows only against a noted head once they are rebuilt', async () => {
    for (const name of ['games', 'rankings', 'tournaments']) await rebuilt(service.admin, name);

    expect(await findings()).toEqual([]);
    expect(await findings(head)).toEqual([
      inChain(15, 'The log ends at position 14, and the noted head is at 16.'),
    ]);
  });
});

const forfeitOf = ({ players: { red, green } }) =>
  gameWon('red', [], {
    reason: 'resignation',
    players: { red: red.id, green: green.id },
    moveCount: 2,
    opening: 4,
  }).data;

describe('a forgery under a recomputed chain', () => {
  const forge = (sql) => tamper(sql, { cover: true });

  it.each([
    [
      'a move out of turn',
      `UPDATE events SET actor = (SELECT actor FROM events WHERE position = 5) WHERE position = 6`,
      6,
      'It is not your turn.',
    ],
    [
      'a disc in mid-air',
      `UPDATE events SET data = data || '{"row": 6}' WHERE position = 7`,
      7,
      'The rules give DiscDropped {"color":"red","column":1,"row":2}.',
    ],
    [
      'another winner',
      `UPDATE events SET data = data || '{"winner": "green"}' WHERE position = 12`,
      12,
      'The rules give GameWon {"winner":"red"',
    ],
    [
      'a game under another id',
      `UPDATE events SET data = data || '{"gameId": "x"}' WHERE position = 3`,
      3,
      'It names another game.',
    ],
    [
      'a missing result',
      `DELETE FROM events WHERE position = 12 OR position > 13; UPDATE events SET position = 12 WHERE position = 13`,
      11,
      'The rules follow it with GameWon, and the log does not.',
    ],
    [
      'a move before its game',
      `UPDATE events SET at = '2020-01-01' WHERE position = 6`,
      6,
      'It is earlier than the event before it.',
    ],
    ['a result cut off', `DELETE FROM events WHERE position > 11`, 11, 'The rules follow it with GameWon'],
    [
      'a move after the end',
      `UPDATE events SET version = 11, stream = (SELECT stream FROM events WHERE position = 3) WHERE position = 16`,
      16,
      'This game is over.',
    ],
  ])('shows against the rules: %s', async (_, sql, position, why) => {
    await forge(sql);

    expect(await findings()).toEqual([against(won, position, why)]);
  });

  it('can still be audited', async () => {
    const { items } = await service.admin.audit(won.id);

    expect(items.slice(-2)).toMatchObject([
      { type: 'GameWon', board: won.board },
      { position: 16, board: null, message: expect.stringContaining('This event cannot be replayed.') },
    ]);
  });

  it('that breaks a game is no fault of whoever reads it', async () => {
    await forge(
      `UPDATE events SET data = data || '{"column": 99}' WHERE position = 15; UPDATE events SET data = 'null' WHERE position = 3`,
    );

    expect(await refusal(service.anyone.replay(live.id))).toBe('500 internal');
    expect((await service.admin.audit(won.id)).items).toHaveLength(10);
  });

  const appended = (stream, version, type, data, actor) => `
    INSERT INTO events (position, at, schema_version, hash, stream, version, type, data, actor)
    VALUES (17, now(), 1, '', '${stream}', ${version}, '${type}', '${JSON.stringify(data)}', '${actor}')`;

  it.each([
    [
      'an erasure in another’s stream',
      () => appended(`player-${jan.id}`, 2, 'PlayerErased', { playerId: ola.id }, 'admin'),
      'It is not in its player’s stream.',
    ],
    [
      'an erasure by another player',
      () => appended(`player-${jan.id}`, 2, 'PlayerErased', { playerId: jan.id }, ola.id),
      'No command by',
    ],
    [
      'a version out of order',
      () => appended(`player-${jan.id}`, 0, 'PlayerErased', { playerId: jan.id }, 'admin'),
      'It has version 0, where 2 is due.',
    ],
    [
      'a result outside any game',
      () => appended('other', 1, 'GameWon', {}, 'admin'),
      'No aggregate has such a stream.',
    ],
    [
      'a forfeit by a player who never left',
      () => appended(`game-${live.id}`, 5, 'GameWon', forfeitOf(live), 'system'),
      'was never suspended or erased.',
    ],
    [
      'a quick match for a game that was not created with it',
      () => appended('lobby-7x6x4-rated', 1, 'QuickMatchOpened', { gameId: live.id }, jan.id),
      'No open game on this lobby’s terms was created with it.',
    ],
    [
      'a rematch that the old game does not point to',
      () =>
        appended(
          `game-${ola.id}`,
          1,
          'GameCreated',
          rematchCreated({ gameId: ola.id, playerId: ola.id, invited: jan.id, rematchOf: won.id }).data,
          ola.id,
        ),
      'The rules follow it with RematchOffered, and the log does not.',
    ],
    [
      'a game of nobody’s',
      () =>
        appended(
          `game-${ola.id}`,
          1,
          'GameCreated',
          gameCreated({ gameId: ola.id, playerId: 'x' }).data,
          'x',
        ),
      'Player x is not registered.',
    ],
  ])('shows against the rules of players: %s', async (_, sql, why) => {
    await forge(sql());

    expect(await findings(head)).toMatchObject([
      { layer: 'rules', position: 17, message: expect.stringContaining(why) },
    ]);
  });

  it('that keeps to the rules shows against a noted head', async () => {
    await forge(`UPDATE events SET at = at + interval '1 ms' WHERE position = 16`);
    await rebuilt(service.admin, 'games');

    expect(await findings()).toEqual([]);
    expect(await fourfold('verify', '--head', `16:${head.hash}`)).toEqual({
      code: 1,
      stdout: 'The hash at position 16 is not the noted one: an event up to there has changed.\n',
      stderr:
        'Verify failed, with 1 finding. The log is damaged, so the read models were not compared with it.\n',
    });
  });
});

describe('a read model', () => {
  it('that has a changed ranking row is named, and mended by a rebuild', async () => {
    await tamper(`UPDATE ranking_rows SET moves = 30`);
    const message = 'The row of ranking_rows with position 12 has moves 30, where the log gives 7.';

    expect(await findings()).toEqual([
      {
        layer: 'read-models',
        projection: 'rankings',
        table: 'ranking_rows',
        row: { position: '12' },
        message,
      },
    ]);
    expect(await fourfold('verify')).toEqual({
      code: 1,
      stdout: `${message}\n`,
      stderr: 'Verify failed, with 1 finding. To mend it: fourfold rebuild rankings\n',
    });

    expect(await fourfold('rebuild', 'Rankings')).toEqual({
      code: 0,
      stdout: 'Rebuilt rankings from 16 events.\n',
      stderr: '',
    });
    expect(await fourfold('verify', '--head', `16:${head.hash}`)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`\n16:${head.hash}\n`),
    });
  });

  it('shows rows that are changed within, missing or invented', async () => {
    await tamper(`
      UPDATE game_rows SET state = state::jsonb || '{"moves": [4, 5]}' WHERE id = '${live.id}';
      UPDATE ranking_rows SET position = 13 WHERE player_id = '${ola.id}';
      DELETE FROM players WHERE id = '${jan.id}'`);

    expect((await findings()).map(({ message }) => message)).toEqual([
      `The row of game_rows with id ${live.id} has state.moves [4,5], where the log gives [4,4].`,
      `The row of ranking_rows with position 12 is missing.`,
      `The row of ranking_rows with position 13 does not come from the log.`,
      `Player ${jan.id} is missing in the players table, and active in the log.`,
    ]);
  });
});

it('a read model that has seen more than the log has is not live, and only admins are told why', async () => {
  await tamper('DELETE FROM events WHERE position > 14');

  const { status, projections } = await service.anyone.readiness();

  expect((await service.admin.projections()).items).toMatchObject(
    Array(3).fill({
      state: 'halted',
      lag: -2,
      reason: expect.stringMatching(/^It has seen event 16, and the log has lost that/),
    }),
  );
  expect([status, projections.map(({ reason }) => reason)]).toEqual(['degraded', Array(3).fill(undefined)]);
});
