import { beforeAll, expect, it } from '@jest/globals';
import { createDatabase, describeOnServer } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { startProxy } from '../support/proxy.js';
import { refusal, startService } from '../support/service.js';

describeOnServer('when the wire to the database is cut', () => {
  let wire, service, ola, jan;

  beforeAll(async () => {
    wire = await startProxy((await createDatabase()).url);
    service = await startService({ location: { url: wire.url } });
    [ola, jan] = [await service.register(), await service.register()];
  });

  it('the service answers 503, stays alive, and recovers with no restart', async () => {
    const { id } = await service.play(ola, jan);

    wire.goDown();

    const answers = [ola.dropDisc(id, 1), ola.game(id), ola.ranking(), ola.readiness(), service.register()];
    expect(await Promise.all(answers.map(refusal))).toEqual(Array(5).fill('503 unavailable'));
    expect((await service.request('GET /v1/rankings')).headers['retry-after']).toBe('1');
    expect((await service.request('GET /health/live')).status).toBe(200);

    wire.comeBack();

    await ola.dropDisc(id, 2);
    expect((await ola.game(id)).moves).toEqual([2]);
    expect((await ola.readiness()).status).toBe('ok');
  });

  it('between a commit and its reply, a retry with the key gets the first result', async () => {
    const { id } = await service.play(ola, jan);
    const move = () => ola.dropDisc(id, 4, { idempotencyKey: id });

    wire.loseReplyTo('append_events');

    expect(await refusal(move())).toBe('503 unavailable');
    await eventually(async () => expect((await ola.replay(id)).moves).toEqual([4]));
    expect(await move()).toMatchObject({ moves: [4], events: [{ version: 3, type: 'DiscDropped' }] });
    expect((await jan.dropDisc(id, 4)).moves).toEqual([4, 4]);
  });
});
