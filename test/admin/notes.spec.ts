import { beforeAll, describe, expect, it } from '@jest/globals';
import { exported, importedFrom, verified } from '../support/admin.js';
import { tablesWith } from '../support/databases.js';
import { ADMIN_TOKEN, FIRST_WINS, refusal, startService } from '../support/service.js';
import { listen } from '../support/streams.js';

let service;

beforeAll(async () => {
  service = await startService();
});

const newPlayers = async () => [await service.register(), await service.register()];
const lastEntry = async (gameId, { admin } = service) => (await admin.audit(gameId)).items.at(-1);
const notesOn = async (playerId) => (await service.admin.auditPlayer(playerId)).items.map(({ note }) => note);

async function tablesHolding(text) {
  let tables;
  service = await service.restart(async ({ database }) => {
    await database.query('ANALYZE');
    tables = await tablesWith(database, text);
  });
  return tables;
}

describe.each([
  ['a void', FIRST_WINS, (id, note) => service.admin.voidGame(id, 'cheating', { note })],
  ['an adjudication', [1, 2], (id, note) => service.admin.adjudicate(id, 'red', { note })],
  ['a cancellation', [1, 2], (id, note) => service.admin.cancelGame(id, { note })],
])('the note of %s', (_, columns, act) => {
  it('is in the audit, and in no reply to players, no stream and no event', async () => {
    const { id } = await service.play(...(await newPlayers()), columns);
    const stream = await listen(service.anyone, (client) => client.watchGame(id));

    const reply = await act(id, 'Seen with a phone');
    await stream.hasHeard(null, reply.events[0].type);

    expect((await lastEntry(id)).note).toBe('Seen with a phone');
    expect(
      JSON.stringify([
        reply,
        stream.updates,
        await service.anyone.game(id),
        await service.anyone.events(id),
        await service.admin.events({ stream: id }),
      ]),
    ).not.toContain('phone');
  });
});

describe('a note', () => {
  const voided = async (note) =>
    service.admin.voidGame((await service.play(...(await newPlayers()), FIRST_WINS)).id, 'other', { note });

  it.each([
    [' First\r\n\tsecond ', 'First\n second'],
    ['🎲'.repeat(500), '🎲'.repeat(500)],
    ['  ', null],
  ])('is kept as people type it (%#), also through an export', async (typed, kept) => {
    const { id } = await voided(typed);

    expect([
      (await lastEntry(id)).note,
      (await lastEntry(id, await importedFrom(service.admin))).note,
    ]).toEqual([kept, kept]);
  });

  it.each(['x'.repeat(501), 'a\0b', '\u001b[2J', 'a\u202Eb', 7])('is refused (%#)', async (note) => {
    expect(await refusal(voided(note))).toBe('400 invalid-request');
  });

  it('cannot pass for an entry of the audit’s text', async () => {
    const { id } = await voided('Fine.\n\n12. by somebody else');

    const { body } = await service.request(`GET /v1/admin/games/${id}/audit?format=text`, {
      as: { token: ADMIN_TOKEN },
    });

    expect(body).toMatch(/\nNote: Fine\.\nNote: \nNote: 12\. by somebody else\n$/);
  });

  it('is erased from every game of its request and from no other, and the log says by whom', async () => {
    const players = await newPlayers();
    const games = [await service.play(...players, FIRST_WINS), await service.play(...players, FIRST_WINS)];
    await service.admin.voidGames(players[0].id, { reason: 'collusion', note: 'They are siblings' });
    const other = await voided('They are siblings');
    const notes = () => Promise.all([...games, other].map(async ({ id }) => (await lastEntry(id)).note));
    expect(await notes()).toEqual(Array(3).fill('They are siblings'));
    const { position, version } = await lastEntry(games[0].id);

    await service.admin.eraseNote(position);
    await service.admin.eraseNote(position);

    expect(await notes()).toEqual([null, null, 'They are siblings']);
    expect((await service.admin.events({ type: 'NoteErased' })).items).toMatchObject([
      { actor: 'admin', data: { stream: `game-${games[0].id}`, version } },
    ]);
    await service.admin.eraseNote((await lastEntry(other.id)).position);
    expect(await tablesHolding('siblings')).toEqual([]);
    expect(await verified(service.admin)).toMatchObject({ ok: true, findings: [] });
  });

  it('is erased from the games of every attempt at a request that was cut short', async () => {
    const players = await newPlayers();
    const games = [await service.play(...players, FIRST_WINS), await service.play(...players, FIRST_WINS)];
    const request = { reason: 'collusion', note: 'They are cousins', idempotencyKey: 'twice' };
    const notes = () => Promise.all(games.map(async ({ id }) => (await lastEntry(id)).note));
    const alterEvents = async (change) =>
      (service = await service.restart(({ database }) => database.query(`ALTER TABLE events ${change}`)));
    await alterEvents(`ADD CONSTRAINT cut_short CHECK (stream <> 'game-${games[0].id}') NOT VALID`);
    await expect(service.admin.voidGames(players[0].id, request)).rejects.toThrow();
    await alterEvents('DROP CONSTRAINT cut_short');
    expect(await notes()).toEqual([null, request.note]);
    await service.admin.voidGames(players[0].id, request);
    expect(await notes()).toEqual([request.note, request.note]);

    await service.admin.eraseNote((await lastEntry(games[0].id)).position);

    expect(await notes()).toEqual([null, null]);
    expect(await verified(service.admin)).toMatchObject({ ok: true, findings: [] });
  });

  it('is all that can be erased in that way', async () => {
    await service.admin.createKey('Desk', 'reader');
    const { position } = await service.admin.head();

    for (const other of [position, position - 1, position + 1, 0, 'x'])
      expect(await refusal(service.admin.eraseNote(other))).toBe('404 not-found');
  });

  it('on a suspension goes when the player is erased', async () => {
    const [ola, jan] = await newPlayers();
    const reply = await service.admin.suspend(ola.id, { note: 'Two accounts' });
    await service.admin.suspend(jan.id, { note: 'Rude' });
    expect([await notesOn(ola.id), JSON.stringify(reply).includes('Two')]).toEqual([
      [null, 'Two accounts'],
      false,
    ]);

    await service.admin.erase(ola.id);

    expect([await notesOn(ola.id), await notesOn(jan.id)]).toEqual([
      [null, null, null],
      [null, 'Rude'],
    ]);
    expect((await exported(service.admin)).join()).not.toContain('Two accounts');
    expect(await tablesHolding('Two accounts')).toEqual([]);
  });
});
