import { QueryFailedError, QueryRunnerAlreadyReleasedError } from 'typeorm';
import { isDamage } from './damage.js';

/** Its message is one sentence for whoever runs the service. */
export class CannotOpenDatabase extends Error {}

export const READ_ONLY = '25006';
const NO_PERMISSION = '42501';

/**
 * SQLSTATE: connection lost, login refused, no such database, rolled back, out of resources, shut down or cancelled, failing
 * disk, a lock or a transaction timed out, read-only, no such table (as during a restore).
 */
const SERVER_GONE = /^(08|28|3D|40|53|57|58|55P03|25P03|25P04|25006|42P01)/;

const NETWORK_GONE = /^E(CONN|PIPE|TIMEDOUT|HOST|NET|NOTFOUND|AI_AGAIN)/;

/** `pg` gives these failures no code. */
const DRIVER_GAVE_UP = /^(Connection terminated|timeout exceeded when trying|Client .* not queryable)/;

/** Whether the database is away, so that the same request may succeed later. */
export function isUnavailable(error: unknown): boolean {
  if (isDamage(error)) return false;
  if (error instanceof QueryRunnerAlreadyReleasedError) return true;
  if (error instanceof QueryFailedError) return isUnavailable(error.driverError);

  const {
    code = '',
    message = '',
    syscall,
    file,
  } = (error ?? {}) as Partial<NodeJS.ErrnoException> & { file?: string };
  // The system keeps Postgres from a table's file. From elsewhere in its source, the same code means a missing GRANT.
  if (code === NO_PERMISSION && file === 'md.c') return true;
  return (
    SERVER_GONE.test(code) || NETWORK_GONE.test(code) || DRIVER_GAVE_UP.test(message) || syscall === 'connect'
  );
}
