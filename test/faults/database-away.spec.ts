import { beforeAll, describe, expect, it } from '@jest/globals';
import { createDatabase } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { scrape } from '../support/metrics.js';
import { serve } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { connectTo, environmentFor, refusal, startService } from '../support/service.js';

describe('when the wire to the database is cut', () => {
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
    expect((await scrape(service.url)).fourfold_database_up).toBe(0);

    wire.comeBack();

    await ola.dropDisc(id, 2);
    expect((await ola.game(id)).moves).toEqual([2]);
    expect((await ola.readiness()).status).toBe('ok');
  });

  it('and only swallows, requests get their 503 before a client would give up, and it recovers', async () => {
    const { id } = await service.play(ola, jan);
    const ask = () => Promise.all([ola.dropDisc(id, 1), ola.game(id), ola.readiness()].map(refusal));

    wire.goMute();

    for (let round = 0; round < 20; round++) expect(await ask()).toEqual(Array(3).fill('503 unavailable'));

    wire.comeBack();

    await eventually(() => ola.readiness());
    expect((await ola.dropDisc(id, 2)).moves).toEqual([2]);
  });

  it('each warning is logged once, however often it comes', async () => {
    const own = await startProxy((await createDatabase()).url);
    const node = await serve({ ...environmentFor({ url: own.url }), LOG_LEVEL: 'info' });
    const { anyone } = await connectTo(node.url);

    own.goDown();
    for (let request = 0; request < 50; request++) await refusal(anyone.ranking());

    const { stderr } = await node.kill('SIGTERM');
    const warnings = stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).msg);
    expect(warnings).toContainEqual(expect.stringContaining('The database is unavailable'));
    expect(warnings).toEqual([...new Set(warnings)]);
  });

  it('between a commit and its reply, a retry with the key gets the first result', async () => {
    const { id } = await service.play(ola, jan);
    const move = () => ola.dropDisc(id, 4, { idempotencyKey: id });

    wire.loseReplyTo('append_batch');

    expect(await refusal(move())).toBe('503 unavailable');
    await eventually(async () => expect((await ola.replay(id)).moves).toEqual([4]));
    expect(await move()).toMatchObject({ moves: [4], events: [{ version: 3, type: 'DiscDropped' }] });
    expect((await jan.dropDisc(id, 4)).moves).toEqual([4, 4]);
  });
});
