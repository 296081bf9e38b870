import { describe } from '@jest/globals';
import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { Database } from '#database';
import { atEnd } from './cleanup.js';
import { dataDirectory } from './directories.js';
import { runSql } from './run-sql.js';

export { runSql };

/** Chosen by global-setup.js. Without a server, the tests use the embedded database. */
const serverUrl = process.env.TEST_SERVER_URL;

/** For tests that need several sessions, which the embedded database does not have. */
export const describeOnServer = serverUrl ? describe : describe.skip;

/** Holds the lock that `sql` takes, until the function that it resolves with is called. */
export async function holdLock(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(`BEGIN; ${sql}`);
  return atEnd(() => client.end());
}

/**
 * An empty database of this test file's own. `isMigrated` gives it the service's tables. The pool of one turns a wait
 * for a second connection into a failure.
 */
export async function createDatabase({ isMigrated = false } = {}) {
  const template = isMigrated ? process.env.TEST_TEMPLATE : undefined;
  if (!serverUrl) return { directory: dataDirectory(template) };

  const name = `fourfold_test_${randomBytes(8).toString('hex')}`;
  await runSql(serverUrl, `CREATE DATABASE ${name} TEMPLATE ${template ?? 'DEFAULT'}`);
  atEnd(() => runSql(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`));
  return { url: Object.assign(new URL(serverUrl), { pathname: name }).href, poolSize: 1 };
}

export async function openDatabase(schemas, location) {
  const database = await Database.open(location ?? (await createDatabase()), schemas, { isPartial: true });
  atEnd(() => database.close());
  return database;
}

/** The tables, and the planner's statistics, in which this text stands, in any letter case. */
export async function tablesWith(database, text) {
  const tables = await database.query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  const holding = [];
  for (const table of [...tables.map(({ tablename }) => tablename), 'pg_stats']) {
    const rows = await database.query(
      `SELECT FROM ${table} AS row WHERE strpos(lower(row::text), lower($1)) > 0`,
      [text],
    );
    if (rows.length > 0) holding.push(table);
  }
  return holding;
}

/** As a failover to a lagging replica does. */
export const loseEventsAfter = (url, position) =>
  runSql(
    url,
    `ALTER TABLE events DISABLE TRIGGER append_only; DELETE FROM events WHERE position > ${position}`,
  );
