import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DatabaseError } from 'pg';
import { DATA_CORRUPTED } from '../damage.js';
import { hasBlankPage } from './blank-pages.js';

const INTERNAL_ERROR = 'XX000';

/** What a catalog or an index promises is not there. On a server, another session's DDL can cause these too. Here there is no other session. */
const LOST_ENTRY =
  /^(cache lookup failed|could not (open relation with OID|find pg_class tuple))|catalog is missing|read too few bytes|input data is out of order/;

/** SQLSTATE: no such schema, table, column, function or type, and their like. 42501 is a lack of permission. */
const UNKNOWN_NAME = /^(3F|42(?!501)|XX000)/;

/** The shared catalogs, those of the database `postgres`, and the record of which of their rows were committed. */
const CATALOG_FOLDERS = ['global', 'base/5', 'pg_xact'];
const FIRST_USER_OID = 16_384;

/**
 * A page of zeros passes its checksum, so a catalog that has one just lacks some names. That reads like a mistake in our
 * SQL, and is called damage only if there is such a page. Call this before anything is written, since a new page is zeros
 * on disk until the next checkpoint. Returns the function that gives such errors the SQLSTATE of damage.
 */
export function catalogDamageIn(cluster: string): (error: DatabaseError) => void {
  const lacksNames = CATALOG_FOLDERS.some((folder) =>
    readdirSync(join(cluster, folder))
      .filter((name) => Number(name) < FIRST_USER_OID)
      .some((name) => hasBlankPage(readFileSync(join(cluster, folder, name)))),
  );
  return (error) => {
    const { code = '', message } = error;
    if ((code === INTERNAL_ERROR && LOST_ENTRY.test(message)) || (lacksNames && UNKNOWN_NAME.test(code)))
      error.code = DATA_CORRUPTED;
  };
}
