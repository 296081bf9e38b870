import type { DatabaseError, PoolConfig } from 'pg';
import { QueryFailedError } from 'typeorm';
import { connectionOf, type Engine } from './engine.js';

export const DATA_CORRUPTED = 'XX001';
const INDEX_CORRUPTED = 'XX002';
const UNDEFINED_FILE = '58P01';

/** The parts of Postgres that load a library, an extension or a file that a query names. What they miss is no data of ours. */
const LOADERS = /^(dfmgr|extension|copyfrom|genfile)\.c$/;

/** For what Postgres does not see: it reads a table that is cut short, or has a page of zeros, as one with fewer rows. */
export class DamagedData extends Error {
  readonly code = DATA_CORRUPTED;
}

/** Whether the stored data is corrupt, so that no retry will help. */
export function isDamage(error: unknown): boolean {
  if (error instanceof QueryFailedError) return isDamage(error.driverError);

  const { code, file = '', cause } = (error ?? {}) as Partial<DatabaseError>;
  if (code === UNDEFINED_FILE) return !LOADERS.test(file);
  return code === DATA_CORRUPTED || code === INDEX_CORRUPTED || (cause !== undefined && isDamage(cause));
}

/** For whoever runs the service. */
export function describeDamage(
  { place, remedy }: Pick<Engine, 'place' | 'remedy'>,
  { message }: Error,
): string {
  return `The database ${place} is damaged (${message}). ${remedy}`;
}

export interface DamageWatch {
  /** Resolves with the first damage that any query meets, or that is noted, if ever there is some. */
  readonly first: Promise<Error>;
  /** For `DamagedData`, which no connection tells of. */
  readonly note: (error: Error) => void;
}

/** On the connections themselves, since the work in the background catches its own errors. */
export function watchForDamage(config: PoolConfig): { pool: PoolConfig; damage: DamageWatch } {
  let note!: DamageWatch['note'];
  const first = new Promise<Error>((resolve) => (note = resolve));
  const onConnect: PoolConfig['onConnect'] = (client) => {
    connectionOf(client).on('errorMessage', (error: Error) => isDamage(error) && note(error));
    return config.onConnect?.(client);
  };
  return { pool: { ...config, onConnect }, damage: { first, note } };
}
