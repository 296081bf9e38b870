import type { DataSource } from 'typeorm';

export interface ServerFacts {
  version: number;
  encoding: string;
  isolation: string;
  dateStyle: string;
  floatDigits: number;
}

export async function readServerFacts(dataSource: DataSource): Promise<ServerFacts> {
  const [facts] = await dataSource.query<[ServerFacts]>(`
    SELECT current_setting('server_version_num')::integer / 10000 AS version,
           current_setting('server_encoding') AS encoding,
           current_setting('transaction_isolation') AS isolation,
           current_setting('DateStyle') AS "dateStyle",
           current_setting('extra_float_digits')::integer AS "floatDigits"`);
  return facts;
}

export function requireSuitable({ version, encoding, isolation, dateStyle, floatDigits }: ServerFacts): void {
  if (version < 15) throw new Error(`it is Postgres ${version}, and 15 or later is needed`);
  if (encoding !== 'UTF8') throw new Error(`its encoding is ${encoding}, and names need UTF8`);
  if (!dateStyle.startsWith('ISO'))
    throw new Error(
      `its DateStyle is ${dateStyle}, and times can only be read as ISO${remedy('DateStyle', 'ISO')}`,
    );
  if (floatDigits < 1)
    throw new Error(
      `its extra_float_digits is ${floatDigits}, and ratings need 1 or more${remedy('extra_float_digits', '1')}`,
    );
  if (isolation !== 'read committed') {
    throw new Error(
      `its default_transaction_isolation is ${isolation}, and the log needs read committed${remedy('default_transaction_isolation', `'read committed'`)}`,
    );
  }
}

/** Any role may run this for itself. */
function remedy(setting: string, value: string): string {
  return `: as Fourfold's user, run ALTER ROLE CURRENT_USER SET ${setting} = ${value}`;
}
