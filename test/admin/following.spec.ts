import { describe, expect, it } from '@jest/globals';
import { cleanUpAfterEachTest } from '../support/cleanup.js';
import { command } from '../support/command.js';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, allPages, FIRST_WINS, startService } from '../support/service.js';
import { listen, openRaw } from '../support/streams.js';

cleanUpAfterEachTest();

const AS_ROOT = { authorization: `Bearer ${ADMIN_TOKEN}` };

const follow = ({ anyone }, request, token = ADMIN_TOKEN) =>
  listen(anyone, (client) => client.asAdmin(token).watchLog(request));
const withCursor = (event) => ({ ...event, cursor: String(event.position) });

async function startWithGame() {
  const service = await startService();
  const players = [await service.register(), await service.register()];
  return { ...service, players, game: await service.play(...players, FIRST_WINS) };
}

describe('the log as a stream', () => {
  it('sends each event after a position, as a search gives it, while more are appended', async () => {
    const service = await startWithGame();
    const play = () =>
      Promise.all(Array.from({ length: 25 }, () => service.play(...service.players, FIRST_WINS)));
    await play();

    const [reader] = await Promise.all([follow(service, { after: 3 }), play()]);

    const log = (await allPages((page) => service.admin.events({ ...page, after: 3 }), 500)).flat();
    expect(log).toHaveLength(509);
    await eventually(() => expect(reader.updates).toEqual(log.map(withCursor)));
  });

  it('begins at the end of the log by default, and says where that is', async () => {
    const service = await startWithGame();
    const raw = await openRaw(`${service.url}/v1/admin/stream`, AS_ROOT);

    await service.admin.voidGame(service.game.id, 'mistake');

    await raw.hasIds(13);
    expect(raw.text).toMatch(/^id: 12\n\nid: 13\ndata: /);
  });

  it('resumes after Last-Event-ID, and refuses a position that the log has not reached', async () => {
    const { url, request } = await startWithGame();

    await (
      await openRaw(`${url}/v1/admin/stream?after=0`, { ...AS_ROOT, 'last-event-id': '10' })
    ).hasIds(11, 12);
    expect((await request('GET /v1/admin/stream?after=13', { headers: AS_ROOT })).body.detail).toBe(
      'after (or Last-Event-ID) is beyond the last event, 12. Open the stream without it.',
    );
  });

  it('takes a list of types, as a search does, and refuses a misspelt one', async () => {
    const service = await startWithGame();
    const type = ' gamevoided, GameWon,PlayerRegistered,GameWon';
    const reader = await follow(service, { after: 1, type });

    await service.admin.voidGame(service.game.id, 'mistake');

    const pages = await allPages((page) => service.admin.events({ ...page, after: 1, type }), 2);
    expect(pages.map((page) => page.map((event) => event.type))).toEqual([
      ['PlayerRegistered', 'GameWon'],
      ['GameVoided'],
    ]);
    await eventually(() => expect(reader.updates).toEqual(pages.flat().map(withCursor)));
    for (const route of ['stream', 'events']) {
      const { body } = await service.request(`GET /v1/admin/${route}?type=GameWon,GameWin`, {
        headers: AS_ROOT,
      });
      expect(body.detail).toMatch(/^type must be one of: BreakEnded, CardEnded, CardIssued, DiscDropped, /);
    }
  });

  it('ends when its key is revoked', async () => {
    const service = await startWithGame();
    const key = await service.admin.createKey('Warehouse', 'auditor');
    const reader = await follow(service, {}, key.token);

    await service.admin.revokeKey(key.id);

    expect((await reader.ended).code).toBe('unauthenticated');
  });

  it('is open 100 times at most on a node', async () => {
    const { url } = await startService();
    const open = () => openRaw(`${url}/v1/admin/stream`, AS_ROOT);
    const [first] = await Promise.all(Array.from({ length: 100 }, open));

    expect((await open()).response.status).toBe(503);
    await first.stop();
    await eventually(async () => expect((await open()).response.status).toBe(200));
  });
});

describe('fourfold tail', () => {
  const tail = ({ url }, ...args) =>
    command(['tail', '--url', url, ...args], { FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN });

  it('prints a line for each event until it is stopped, and then where to go on', async () => {
    const service = await startWithGame();
    const running = tail(service, '--after', '0', '--type', 'GameVoided,GameUnvoided');
    const { events } = await service.admin.voidGame(service.game.id, 'mistake');

    await running.prints(/\n/);

    expect(await running.signal('SIGINT')).toEqual({
      code: 0,
      stdout: `13  ${events[0].at}  GameVoided  game-${service.game.id} 11  by admin  {"reason":"mistake"}\n`,
      stderr: 'Following the log. Ctrl-C stops.\nStopped. To go on from here, give --after 13.\n',
    });
  });

  it('prints lines of JSON', async () => {
    const service = await startWithGame();
    const running = tail(service, '--after', '10', '--json');

    await running.prints(/\n.*\n/);

    const { stdout } = await running.signal('SIGTERM');
    expect(stdout.trimEnd().split('\n').map(JSON.parse)).toEqual(
      (await service.admin.events({ after: 10 })).items,
    );
  });
});
