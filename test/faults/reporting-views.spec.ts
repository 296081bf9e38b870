import { expect, it } from '@jest/globals';
import { rebuilt } from '../support/admin.js';
import { startBusyClub } from '../support/club.js';
import { describeOnServer, runSql } from '../support/databases.js';

describeOnServer('a dashboard with a connection of its own', () => {
  it('sees every row all through a rebuild', async () => {
    const { admin, location } = await startBusyClub(10_000);
    const read = () =>
      runSql(
        location.url,
        'SELECT (SELECT count(*) FROM reporting.results) AS games, sum(rating) FROM reporting.standings',
      );
    const before = await read();
    let [isRebuilding, reads] = [true, 0];

    const rebuilding = rebuilt(admin, 'rankings').finally(() => (isRebuilding = false));
    for (; isRebuilding; reads++) expect(await read()).toEqual(before);
    await rebuilding;

    expect([Number(before[0].games) > 200, reads > 1]).toEqual([true, true]);
    expect(await read()).toEqual(before);
  }, 120_000);
});
