import pg from 'pg';

/** On a connection of its own. This file does not need Jest, so its global setup and the benchmarks can use it too. */
export async function runSql(url, sql, parameters) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql, parameters)).rows;
  } finally {
    await client.end();
  }
}
