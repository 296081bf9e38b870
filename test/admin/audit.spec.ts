import { beforeAll, describe, expect, it } from '@jest/globals';
import { doEverything } from '../support/club.js';
import { command } from '../support/command.js';
import { added, appendTo, newStream, range } from '../support/event-store.js';
import { ADMIN_TOKEN, allPages, refusal, startService } from '../support/service.js';

let service, ola, jan, log;

beforeAll(async () => {
  service = await startService();
  ({ ola, jan } = await doEverything(service));
  log = (await service.admin.events({ limit: 500 })).items;
});

const search = async (filter) =>
  (await allPages((page) => service.admin.events({ ...filter, ...page }), 7)).flat();

describe('searching the log', () => {
  it('gives every event as stored, up to the head', async () => {
    expect(log.map(({ position }) => position)).toEqual(range(1, log.length));
    expect(log.at(-1)).toMatchObject({
      ...(await service.admin.head()),
      type: 'DiscDropped',
      actor: ola.id,
      keyHash: expect.any(String),
    });
  });

  it.each([
    ['position', () => [{ after: 40 }, ({ position }) => position > 40]],
    ['stream', () => [{ stream: `player-${jan.id}` }, ({ stream }) => stream.endsWith(jan.id)]],
    [
      'a bare id',
      () => [{ stream: log[4].data.gameId.toUpperCase() }, ({ stream }) => stream === log[4].stream],
    ],
    ['type, in any case', () => [{ type: ' gamewon' }, ({ type }) => type === 'GameWon']],
    [
      'actor and type',
      () => [{ actor: jan.id, type: 'DiscDropped' }, ({ actor, data }) => actor === jan.id && data.row],
    ],
    ['time', () => [{ from: log[10].at, to: log[30].at }, ({ at }) => at >= log[10].at && at < log[30].at]],
  ])('finds them by %s, page after page', async (_, make) => {
    const [filter, isWanted] = make();

    expect(log.filter(isWanted).length).toBeGreaterThan(2);
    expect(await search(filter)).toEqual(log.filter(isWanted));
  });

  it('has every admin action, and what the service did because of one', async () => {
    const typesBy = async (actor) => (await search({ actor })).map(({ type }) => type);

    expect(await typesBy('admin')).toEqual([
      'GameVoided',
      'GameUnvoided',
      'GameVoided',
      'PlayerSuspended',
      'PlayerReinstated',
      'PlayerSuspended',
    ]);
    expect(await typesBy('system')).toEqual(['GameWon']);
  });

  it.each([{ actor: 'Ola' }, { stream: 'a\0b' }, { type: '%' }, { after: -1 }, { after: 1e20 }])(
    'refuses %j',
    async (filter) => {
      expect(await refusal(service.admin.events(filter))).toBe('400 invalid-request');
    },
  );

  it('refuses a misspelt type, and not one that merely has no events', async () => {
    await expect(service.admin.events({ type: 'GameVoid' })).rejects.toMatchObject({
      status: 400,
      message: expect.stringMatching(/^type must be one of: .* GameVoided, /),
    });
    expect(await search({ type: 'seasondeleted' })).toEqual([]);
    expect(await search({ type: 'GameVoided', actor: ola.id })).toEqual([]);
  });

  it('finds a time wherever in a long log a wrong clock has put it', async () => {
    const [long, then] = [await startService(), new Date('2001-01-01')];
    const { admin } = await long.restart(async ({ writer }) => {
      for (const at of [new Date(), then, new Date(), then]) {
        await writer.append(appendTo(newStream(), 0, range(1, at === then ? 1 : 16_383).map(added), { at }));
      }
    });

    expect((await admin.events({ to: '2002-01-01' })).items.map(({ position }) => position)).toEqual([
      16_384, 32_768,
    ]);
    expect((await admin.events({ to: '2000-01-01' })).items).toEqual([]);
    // No aggregate has this type, but the log does.
    expect((await admin.events({ to: '2000-01-01', type: 'Added' })).items).toEqual([]);
  });
});

describe('the audit of a game', () => {
  it('shows who did what, when, by which request, after how long, and the board after it', async () => {
    const {
      id,
      events: [joined],
    } = await service.play(ola, jan, [], { columns: 2, rows: 2, connect: 2 });
    const { headers, body } = await service.request(`POST /v1/games/${id}/moves`, {
      as: ola,
      body: { column: 2 },
    });
    await jan.resign(id);
    await service.admin.voidGame(id, 'collusion');

    const { items } = await service.admin.audit(id);

    expect(items[2]).toEqual({
      ...body.events[0],
      position: items[1].position + 1,
      actor: ola.id,
      actorName: 'Ola',
      note: null,
      requestId: headers['x-request-id'],
      thinkingMs: Date.parse(body.events[0].at) - Date.parse(joined.at),
      board: ['..', '.R'],
    });
    expect([items[0], items[4]]).toMatchObject([
      { type: 'GameCreated', thinkingMs: null, board: ['..', '..'] },
      { type: 'GameVoided', actor: 'admin', actorName: null },
    ]);
    expect((await allPages((page) => service.admin.audit(id, page), 2)).flat()).toEqual(items);
    expect(
      (await service.request(`GET /v1/admin/games/${id}/audit?format=text`, { as: { token: ADMIN_TOKEN } }))
        .body,
    ).toContain(
      `by ${ola.id}, request ${headers['x-request-id']}\nOla (red) dropped a disc in column 2.\n| . . |\n| . R |`,
    );
  });

  it('needs a game', async () => {
    expect(await refusal(service.admin.audit(ola.id))).toBe('404 game-not-found');
  });
});

describe('fourfold replay', () => {
  let game;
  const replay = (...args) =>
    command(['replay', ...args], { FOURFOLD_URL: service.url, FOURFOLD_DATA_DIR: '/nowhere' }).ended;

  beforeAll(async () => {
    await jan.rename('Jan');
    game = await service.play(ola, jan, [1, 2, 1], { columns: 2, rows: 2, connect: 2 });
  });

  it('draws a game move by move', async () => {
    const { code, stdout } = await replay(game.id);

    expect([code, stdout.replace(/^\S+Z {2}/gm, '')]).toEqual([
      0,
      `Ola (red) created a game of 2 columns by 2 rows, with 2 in a line to win.
Jan (green) joined the game.
Move 1: Ola (red) dropped a disc in column 1.
| . . |
| R . |
  1 2

Move 2: Jan (green) dropped a disc in column 2.
| . . |
| R G |
  1 2

Move 3: Ola (red) dropped a disc in column 1.
| R . |
| R G |
  1 2

Ola (red) wins with 2 in a line.
`,
    ]);
  });

  it.each([
    [['--move', '0'], 2],
    [['--version', '4'], 4],
    [['--at', '2999-01-01'], 6],
  ])('stops at %j', async (moment, version) => {
    const replayed = JSON.parse((await replay(game.id, '--json', ...moment)).stdout);

    expect([replayed.version, replayed.events.length]).toEqual([version, version]);
  });

  it('says what is wrong', async () => {
    expect(await replay(game.id, '--move', '9')).toEqual({
      code: 1,
      stdout: '',
      stderr: 'move must be from 0 to 3 for this game.\n',
    });
    expect((await replay(game.id, '--move', '1', '--version', '1')).code).toBe(2);
  });
});
