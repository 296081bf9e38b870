import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EMPTY_CLUSTER } from './empty-cluster.js';
import { runSql } from './run-sql.js';

/**
 * A database with the service's tables and no rows, since copying one is quicker than running every migration. Without a
 * server it is an embedded one, and its name is the path of its cluster.
 */
export const createTemplate = (serverUrl) => (serverUrl ? onServer(serverUrl) : embedded());

async function onServer(serverUrl) {
  const name = `fourfold_template_${randomBytes(8).toString('hex')}`;
  await runSql(serverUrl, `CREATE DATABASE ${name}`);
  await migrate({ url: Object.assign(new URL(serverUrl), { pathname: name }).href, poolSize: 1 });
  return { name, drop: () => runSql(serverUrl, `DROP DATABASE ${name}`) };
}

async function embedded() {
  const directory = mkdtempSync(join(tmpdir(), 'fourfold-template-'));
  const name = join(directory, 'postgres');
  cpSync(EMPTY_CLUSTER, name, { recursive: true });
  await migrate({ directory });
  return { name, drop: () => rmSync(directory, { recursive: true }) };
}

async function migrate(location) {
  const { SCHEMAS } = await import('../../dist/apps/server/src/app.module.js');
  const { Database } = await import('../../dist/libs/database/src/index.js');
  await (await Database.open(location, SCHEMAS)).close();
}
