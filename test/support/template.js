import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EMPTY_CLUSTER } from './empty-cluster.js';
import { runSql } from './run-sql.js';

/**
 * A database with the service's tables and no events, since copying one is quicker than running every migration. Without a
 * server it is an embedded one, and its name is the path of its cluster.
 */
export async function createTemplate(serverUrl) {
  const { SCHEMAS } = await import('../../dist/apps/server/src/app.module.js');
  const { Database } = await import('../../dist/libs/database/src/index.js');
  const { name, location, drop } = serverUrl ? await emptyOnServer(serverUrl) : emptyEmbedded();
  try {
    const database = await Database.open(location, SCHEMAS);
    if (!serverUrl) await dropOwnTemplates(database);
    await database.close();
  } catch (error) {
    await drop();
    throw error;
  }
  return { name, drop };
}

/** They are two thirds of the files that each test would copy, and the embedded database never opens them. */
async function dropOwnTemplates(database) {
  for (const name of ['template0', 'template1']) {
    await database.query(`ALTER DATABASE ${name} IS_TEMPLATE false`);
    await database.query(`DROP DATABASE ${name}`);
  }
}

async function emptyOnServer(serverUrl) {
  const name = `fourfold_template_${randomBytes(8).toString('hex')}`;
  await runSql(serverUrl, `CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return {
    name,
    location: { url, poolSize: 1 },
    drop: () => runSql(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}

function emptyEmbedded() {
  const directory = mkdtempSync(join(tmpdir(), 'fourfold-template-'));
  const name = join(directory, 'postgres');
  cpSync(EMPTY_CLUSTER, name, { recursive: true });
  return { name, location: { directory }, drop: () => rmSync(directory, { recursive: true }) };
}
