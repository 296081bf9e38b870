import type { DataSource } from 'typeorm';
import { DamagedData } from '../damage.js';

/** An index of more than one page has had entries, and a page in use begins with its position in the WAL. */
const EMPTIED = `
  SELECT name FROM unnest($1::text[]) AS name
   WHERE EXISTS (SELECT FROM pg_index WHERE indrelid = to_regclass(name) AND pg_relation_size(indexrelid) > 8192)
     AND rtrim(pg_read_binary_file(pg_relation_filepath(to_regclass(name)), 0, 24), '\\x00') = ''`;

/**
 * A start takes these tables, if it finds them empty, for those of a new store, and fills them again. This reads their
 * files, so it must come before anything is written. No other table is looked at: what is left of it can still be exported.
 */
export async function requireVitalTables(dataSource: DataSource, names: readonly string[]): Promise<void> {
  const [emptied] = await dataSource.query<{ name: string }[]>(EMPTIED, [names]);
  if (emptied) throw new DamagedData(`the ${emptied.name} table has lost its rows`);
}
