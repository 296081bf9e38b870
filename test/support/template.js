import { randomBytes } from 'node:crypto';
import { runSql } from './run-sql.js';

/** A database with the service's tables and no rows, since copying one is quicker than running every migration. */
export async function createTemplate(serverUrl) {
  const { SCHEMAS } = await import('../../dist/apps/server/src/app.module.js');
  const { Database } = await import('../../dist/libs/database/src/index.js');

  const name = `fourfold_template_${randomBytes(8).toString('hex')}`;
  await runSql(serverUrl, `CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  await (await Database.open({ url, poolSize: 1 }, SCHEMAS)).close();
  return { name, drop: () => runSql(serverUrl, `DROP DATABASE ${name}`) };
}
