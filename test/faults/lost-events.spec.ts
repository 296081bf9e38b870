import { describe, expect, it } from '@jest/globals';
import { command } from '../support/command.js';
import { loseEventsAfter, runSql } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, refusal, startService } from '../support/service.js';

describe('a node whose log loses its last events', () => {
  it('forgets the players and the moves that went with them, and ends its streams', async () => {
    const service = await startService();
    const [ola, jan] = [await service.register(), await service.register()];
    const { id } = await service.play(ola, jan);
    const { position } = await service.admin.head();
    const eva = await service.register();
    await Promise.all([eva.me(), ola.dropDisc(id, 4)]);
    const stream = await fetch(`${service.url}/v1/games/${id}/stream`);

    await runSql(service.location.url, `DELETE FROM players WHERE id = '${eva.id}'`);
    await loseEventsAfter(service.location.url, position);

    expect(await stream.text()).toContain('"moves":[4]');
    await eventually(async () => expect(await refusal(eva.me())).toBe('401 unauthenticated'));
    expect((await ola.dropDisc(id, 1)).moves).toEqual([1]);
  });

  it('stops fourfold tail, once that has printed a lost event', async () => {
    const service = await startService();
    await service.admin.enrol(['Kept', 'Lost']);
    const tail = command(['tail', '--after', '0', '--url', service.url], {
      FOURFOLD_ADMIN_TOKEN: ADMIN_TOKEN,
    });
    await tail.prints(/^4 /m);

    await loseEventsAfter(service.location.url, 2);
    await service.admin.enrol(['Ola', 'Jan']);

    const { code, stderr } = await tail.ended;
    expect([code, stderr.trimEnd().split('\n').at(-1)]).toEqual([
      1,
      'The log has lost event 4, which was printed, and perhaps earlier ones. Begin again from an earlier position.',
    ]);
  });
});
