import { beforeAll, describe, expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { hashToken } from '#access';
import { allItems } from '#contract';
import { eventually } from '../support/eventually.js';
import { FIRST_WINS, refusal, startService } from '../support/service.js';

let service, admin;

beforeAll(async () => {
  service = await startService({ FOURFOLD_READS: 'players', FOURFOLD_RENAMING: 'admin' });
  ({ admin } = service);
});

const read = async (download) => JSON.parse(await (await download).text());

describe('the data of a suspended player in a closed club', () => {
  let ola, jan, won, invitation, cup, desk;

  beforeAll(async () => {
    let eva;
    [ola, jan, eva] = await Promise.all(['Ola "🎲"', 'Jan', 'Eva'].map((name) => service.register(name)));
    desk = await admin.createKey('Mrs Nowak', 'admin');
    const byDesk = service.anyone.asAdmin(desk.token);
    won = await service.play(ola, jan, FIRST_WINS);
    await byDesk.voidGame((await service.play(jan, ola, FIRST_WINS)).id, 'cheating', { note: 'A phone' });
    await admin.voidGame((await service.play(jan, eva, FIRST_WINS)).id, 'other', { note: 'Not hers' });
    invitation = await jan.createGame({ opponent: ola.id });
    cup = await admin.createTournament({ name: 'Spring Cup', format: 'round-robin', venue: 'board' });
    await admin.createTournament({ name: 'Without her', format: 'swiss' });
    await admin.enter(cup.id, [ola.id, jan.id, eva.id]);
    await admin.startTournament(cup.id);
    await eventually(async () => expect((await ola.tournament(cup.id)).round).toBe(1));
    await byDesk.suspend(ola.id, { note: 'Rude' });
    await eventually(async () =>
      expect((await ola.standings(cup.id, { player: ola.id })).items[0].withdrawn).toBe(true),
    );
  });

  it('is one document, with what the other routes say of them', async () => {
    const data = await read(ola.exportMe());

    expect(data).toEqual({
      exportedAt: expect.any(String),
      account: await admin.player(ola.id),
      history: [
        { version: 1, type: 'PlayerRegistered', at: expect.any(String), by: 'player' },
        { version: 2, type: 'PlayerSuspended', at: expect.any(String), by: 'admin' },
      ],
      devices: [
        { id: 1, issuedAt: expect.any(String), issuedBy: 'player', via: null, device: null, shared: false },
      ],
      identity: null,
      stats: await ola.playerStats(ola.id),
      ratings: [expect.objectContaining({ gameId: won.id, outcome: 'win' })],
      games: (await ola.games({ player: ola.id })).items,
      groups: [],
      tournaments: [
        {
          tournament: expect.objectContaining({ id: cup.id, name: 'Spring Cup' }),
          standing: expect.objectContaining({ player: { id: ola.id, name: ola.name }, withdrawn: true }),
          pairings: (await ola.pairings(cup.id, { player: ola.id })).items,
        },
      ],
    });
    expect(data.games.map(({ id }) => id)).toContain(invitation.id);
    expect(data.games.at(-1)).toMatchObject({ id: won.id, moves: FIRST_WINS, result: { winner: 'red' } });
  });

  it('has admins’ notes and names only for an admin, and a token for nobody', async () => {
    const [own, admins] = [await read(ola.exportMe()), await read(admin.exportPlayer(ola.name))];

    expect(admins.notes).toMatchObject([
      { type: 'GameVoided', gameId: expect.any(String), note: 'A phone', actorName: 'Mrs Nowak' },
      { type: 'PlayerSuspended', gameId: null, note: 'Rude' },
    ]);
    expect(JSON.stringify(own)).not.toMatch(new RegExp(`phone|Rude|Nowak|${desk.id}`));
    for (const token of [ola.token, jan.token, desk.token])
      for (const secret of [token, hashToken(token)])
        expect(JSON.stringify([own, admins])).not.toContain(secret);
  });

  it('lacks a note that has been erased', async () => {
    await admin.eraseNote((await read(admin.exportPlayer(ola.id))).notes[0].position);

    expect((await read(admin.exportPlayer(ola.id))).notes).toMatchObject([{ note: 'Rude' }]);
  });

  it('is down to their games once they are erased', async () => {
    await admin.erase(ola.id);

    const data = await read(admin.exportPlayer(ola.id));

    expect(data).toMatchObject({ account: { name: null }, devices: [], stats: null, ratings: [], notes: [] });
    expect([data.games.at(-1).id, JSON.stringify(data).includes('🎲')]).toEqual([won.id, false]);
  });
});

it('a download of several pages has each game, rating and note once', async () => {
  const [ola, jan] = [await service.register(), await service.register()];
  const games = Array.from({ length: 200 }, (_, index) => ({
    reference: `row-${index}`,
    first: (index % 2 ? ola : jan).id,
    second: (index % 2 ? jan : ola).id,
    moves: FIRST_WINS,
  }));
  await admin.recordGames(games);
  const before = await read(ola.exportMe());
  const ratings = await allItems((cursor) => ola.ratings(ola.id, { cursor, limit: 77 }));
  const voided = await admin.voidGames(ola.id, { reason: 'collusion', note: 'Arranged' });

  const { notes } = await read(admin.exportPlayer(ola.id));

  expect([before.games.map(({ id }) => id), before.ratings]).toEqual([voided.games, ratings]);
  expect([notes.map(({ gameId }) => gameId).sort(), ratings.length]).toEqual([voided.games.toSorted(), 200]);
});

it('a newcomer’s download is a file that no cache keeps, and an unknown player has none', async () => {
  const player = await service.register();

  expect(await service.request('GET /v1/me/export', { as: player })).toMatchObject({
    headers: {
      'content-disposition': `attachment; filename="fourfold-${player.id}.json"`,
      'cache-control': 'no-store',
    },
    body: { games: [], ratings: [], tournaments: [] },
  });
  expect(await refusal(admin.exportPlayer('Nobody'))).toBe('404 player-not-found');
});

it('anybody may ask which ids are erased, and learns nothing of the others', async () => {
  const [gone, member] = [await service.register(), await service.register()];
  await admin.erase(gone.id);

  expect(await service.anyone.checkErasures([member.id, ` ${gone.id.toUpperCase()}`, randomUUID()])).toEqual({
    erased: [gone.id],
  });
  for (const players of [[member.name], [], [7], Array(1001).fill(gone.id)])
    expect(await refusal(service.anyone.checkErasures(players))).toBe('400 invalid-request');
});
