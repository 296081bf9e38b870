import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import type { DataSource } from 'typeorm';

const BLANK_PAGE = Buffer.alloc(8192);

const FILE_OF = 'SELECT pg_relation_filepath($1) AS file, pg_relation_size($1) AS size';

export function hasBlankPage(file: Buffer): boolean {
  for (let start = 0; start < file.length; start += BLANK_PAGE.length)
    if (BLANK_PAGE.equals(file.subarray(start, start + BLANK_PAGE.length))) return true;
  return false;
}

/** Within its first file, which holds a gigabyte. */
export async function tableHasBlankPage(
  dataSource: DataSource,
  cluster: string,
  table: string,
): Promise<boolean> {
  const [{ file, size }] = await dataSource.query<[{ file: string; size: number }]>(FILE_OF, [table]);
  if (size === 0) return false;

  // A new page is zeros on disk until the next checkpoint.
  await dataSource.query('CHECKPOINT');
  const chunks = createReadStream(join(cluster, file), {
    end: size - 1,
    highWaterMark: 128 * BLANK_PAGE.length,
  });
  for await (const chunk of chunks) if (hasBlankPage(chunk as Buffer)) return true;
  return false;
}
