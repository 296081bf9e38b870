import { closeSync, openSync, rmSync, statSync, truncateSync, writeFileSync, writeSync } from 'node:fs';

const PAGE = 8192;
const GARBAGE = 'Not what Postgres wrote. ';

const middlePage = (file) => Math.floor(statSync(file).size / PAGE / 2) * PAGE;

function overwrite(file, bytes, at) {
  const descriptor = openSync(file, 'r+');
  writeSync(descriptor, bytes, 0, bytes.length, at);
  closeSync(descriptor);
}

/** What disks, copies and people do to a file. */
export const DAMAGES = {
  missing: (file) => rmSync(file, { recursive: true }),
  empty: (file) => truncateSync(file, 0),
  'cut short': (file) => truncateSync(file, middlePage(file) + 100),
  garbage: (file) => writeFileSync(file, Buffer.alloc(statSync(file).size, GARBAGE)),
  'a garbage page': (file) => overwrite(file, Buffer.alloc(PAGE, GARBAGE), middlePage(file)),
  'a zeroed page': (file) => overwrite(file, Buffer.alloc(PAGE), middlePage(file)),
  'a zeroed first page': (file) => overwrite(file, Buffer.alloc(PAGE), 0),
};

/** The file of each table and index within its cluster, by name, and that of the WAL as `WAL`. */
export async function filesOf(database) {
  const rows = await database.query(`
    SELECT relname AS name, pg_relation_filepath(oid) AS file FROM pg_class WHERE relkind <> 'v'
     UNION ALL SELECT 'WAL', 'pg_wal/' || pg_walfile_name(pg_current_wal_lsn())`);
  return Object.fromEntries(rows.map(({ name, file }) => [name, file]));
}
