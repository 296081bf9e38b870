import { beforeAll, describe, expect, it } from '@jest/globals';
import { caughtUp, rebuilt, verified } from '../support/admin.js';
import { command } from '../support/command.js';
import { eventually } from '../support/eventually.js';
import { startReceiver } from '../support/receiver.js';
import { ADMIN_TOKEN, FIRST_WINS, refusal, startService } from '../support/service.js';

// Somebody deletes the log's last game, and two more are played: the log is then longer than it ever was.

let service, receiver, webhook, games;

const fourfold = (...args) =>
  command([...args, '--url', service.url], { FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN }).ended;
const statesOf = (statuses) => statuses.map(({ state }) => state);
const webhookHas = (fields) =>
  eventually(async () => expect((await service.admin.webhooks()).items).toMatchObject([fields]));
const reactorsAre = (fields) =>
  eventually(async () => expect((await service.anyone.readiness()).reactors).toMatchObject([fields, fields]));

beforeAll(async () => {
  [service, receiver] = [
    await startService({ FOURFOLD_WEBHOOK_PRIVATE: 'on', FOURFOLD_SIGNING_KEY: 'k'.repeat(32) }),
    await startReceiver(),
  ];
  const [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
  webhook = await service.admin.createWebhook({ url: receiver.url });
  const win = ({ token }, loser) =>
    service.play(service.anyone.withToken(token), service.anyone.withToken(loser.token), FIRST_WINS);

  games = [await win(ola, jan)];
  const { position } = await service.admin.head();
  games.push(await win(ola, jan));
  await Promise.all([caughtUp(service.admin), webhookHas({ lag: 0 }), reactorsAre({ lag: 0 })]);

  service = await service.restart(({ database }) =>
    database.query(
      `ALTER TABLE events DISABLE TRIGGER append_only; DELETE FROM events WHERE position > ${position}`,
    ),
  );
  games.push(await win(jan, ola), await win(jan, ola));
});

describe('a log that was cut, and has grown again', () => {
  it('keeps whatever had followed it further halted', async () => {
    await webhookHas({ state: 'disabled', lastError: expect.stringContaining('The log has lost') });
    const { status, projections, reactors } = await service.anyone.readiness();

    expect([status, statesOf(projections), statesOf(reactors)]).toEqual([
      'degraded',
      ['halted', 'halted', 'halted'],
      ['stuck', 'stuck'],
    ]);
    expect((await service.admin.projections()).items[0].reason).toContain('Restore a backup');
  });

  it('tells readers that the ranking is stale', async () => {
    const { status, headers } = await service.request('GET /v1/rankings');

    expect([status, Number(headers['fourfold-stale']) > 0]).toEqual([200, true]);
  });

  it('tells them in the terminal too', async () => {
    expect(await fourfold('ranking')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('out of date'),
    });
  });

  it('signs no checkpoint, since its tree may have the lost events', async () => {
    await expect(service.anyone.checkpoint()).rejects.toThrow('The log has lost events');
  });

  it('has verify advise a backup, and no rebuild', async () => {
    const { code, stdout, stderr } = await fourfold('verify');

    expect([code, stdout]).toEqual([1, expect.stringContaining('Restore a backup')]);
    expect(stderr).not.toMatch(/sound|fourfold rebuild/);
  });
});

describe('an admin who has no backup', () => {
  it('gives the lost game up by rebuilding, and every other counts', async () => {
    for (const name of ['games', 'rankings'])
      expect(await fourfold('rebuild', name)).toMatchObject({ code: 0 });
    expect((await fourfold('verify')).stdout).toContain('Halted by it: tournaments.');
    await fourfold('rebuild', 'tournaments');

    await reactorsAre({ state: 'live', lag: 0 });
    expect((await service.anyone.ranking()).items).toMatchObject([
      { player: { name: 'Jan' }, wins: 2 },
      { player: { name: 'Ola' }, wins: 1 },
    ]);
    expect((await service.anyone.readiness()).status).toBe('ok');
    expect((await verified(service.admin)).findings).toEqual([]);
  });

  it('resumes the webhook, which skips no game and repeats none', async () => {
    await service.admin.resumeWebhook(webhook.id);

    await webhookHas({ state: 'active', lag: 0, lastError: null });
    expect(receiver.calls.map(({ message }) => message.data.game.id)).toEqual(games.map(({ id }) => id));
  });
});

it('giving up lost events leaves no row, note or tile of them, and no suspension undone', async () => {
  const before = await startService({ FOURFOLD_WEBHOOK_PRIVATE: 'on', FOURFOLD_SIGNING_KEY: 'k'.repeat(32) });
  const names = (prefix) => Array.from({ length: 256 }, (_, index) => `${prefix} ${index}`);
  const ola = await before.register('Ola');
  await before.admin.suspend(ola.id, { note: 'Of a lost event' });
  await before.admin.enrol(names('Lost'));
  const hook = await before.admin.createWebhook({ url: receiver.url });
  await Promise.all([before.anyone.checkpoint(), caughtUp(before.admin)]);
  const { admin, anyone } = await before.restart(({ database }) =>
    database.query('ALTER TABLE events DISABLE TRIGGER append_only; DELETE FROM events WHERE position > 1'),
  );
  await admin.enrol(names('New'));

  for (const name of ['games', 'rankings', 'tournaments']) await rebuilt(admin, name);
  await admin.deleteWebhook(hook.id);

  expect((await verified(admin)).findings).toEqual([]);
  expect((await admin.webhooks()).items).toEqual([]);
  expect(await refusal(anyone.register('Lost 1'))).toBe('accepted');
  expect(await refusal(anyone.withToken(ola.token).createGame())).toBe('403 suspended');
  expect((await admin.auditPlayer(ola.id)).items.map(({ note }) => note)).toEqual([null, null]);
});

it('a key whose revocation is lost stays shut out, and is revoked again when the events are given up', async () => {
  const before = await startService();
  const [kept, revoked] = [
    await before.admin.createKey('Kept', 'admin'),
    await before.admin.createKey('Revoked', 'admin'),
  ];
  const { position } = await before.admin.head();
  const lost = await before.admin.createKey('Lost', 'admin');
  for (const { id } of [revoked, lost]) await before.admin.revokeKey(id);
  await caughtUp(before.admin);
  const after = await before.restart(({ database }) =>
    database.query(
      `ALTER TABLE events DISABLE TRIGGER append_only; DELETE FROM events WHERE position > ${position}`,
    ),
  );
  const statuses = () =>
    Promise.all(
      [kept, revoked, lost].map(async ({ token }) => {
        const headers = { authorization: `Bearer ${token}` };
        return (await fetch(`${after.url}/v1/admin/me`, { headers })).status;
      }),
    );
  expect(await statuses()).toEqual([200, 401, 401]);

  for (const name of ['games', 'rankings', 'tournaments']) await rebuilt(after.admin, name);

  expect(await statuses()).toEqual([200, 401, 401]);
  expect((await after.admin.keys()).items).toMatchObject([
    { name: 'Revoked', revokedAt: expect.any(String) },
    { name: 'Kept', revokedAt: null },
  ]);
  expect((await verified(after.admin)).findings).toEqual([]);
});
