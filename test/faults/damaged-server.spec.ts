import { expect, it } from '@jest/globals';
import { join } from 'node:path';
import { caughtUp, verified } from '../support/admin.js';
import { DAMAGES } from '../support/damage.js';
import { runSql } from '../support/databases.js';
import { startOwnPostgres } from '../support/programs.js';
import { FIRST_WINS, startService } from '../support/service.js';

const REMEDY = 'With every node stopped, restore a backup into a new database.';

it('a request and verify tell of a Postgres server’s damaged table, with the remedy that works there', async () => {
  const postgres = await startOwnPostgres();
  const location = { url: postgres.url };
  const before = await startService({ location });
  await before.play(await before.register(), await before.register(), FIRST_WINS);
  await caughtUp(before.admin);
  await before.stop();
  const [{ file }] = await runSql(postgres.url, `SELECT pg_relation_filepath('ranking_rows') AS file`);
  // Recovery would write the page again from the WAL.
  await runSql(postgres.url, 'CHECKPOINT');
  await postgres.crash();
  DAMAGES['a garbage page'](join(postgres.directory, 'data', file));
  await postgres.start();

  const { request, admin } = await startService({ location });

  expect((await request('GET /v1/rankings')).body).toMatchObject({
    status: 500,
    detail: `The database is damaged, so tell whoever runs the service. ${REMEDY}`,
  });
  expect(await verified(admin)).toMatchObject({
    ok: false,
    findings: [{ layer: 'storage', message: expect.stringContaining(REMEDY) }],
  });
});
