import { QueryFailedError, QueryRunnerAlreadyReleasedError } from 'typeorm';

/** Its message is one sentence for whoever runs the service. */
export class CannotOpenDatabase extends Error {}

/** SQLSTATE: connection lost, out of resources, shut down or cancelled, idle for too long, read-only. */
const SERVER_GONE = /^(08|53|57|25P03|25006)/;

const NETWORK_GONE = /^E(CONN|PIPE|TIMEDOUT|HOST|NET|NOTFOUND|AI_AGAIN)/;

/** `pg` gives these failures no code. */
const DRIVER_GAVE_UP = /^(Connection terminated|timeout exceeded when trying|Client .* not queryable)/;

/** Whether the database is away, so that the same request may succeed later. */
export function isUnavailable(error: unknown): boolean {
  if (error instanceof QueryRunnerAlreadyReleasedError) return true;
  if (error instanceof QueryFailedError) return isUnavailable(error.driverError);

  const { code = '', message = '', syscall } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  return (
    SERVER_GONE.test(code) || NETWORK_GONE.test(code) || DRIVER_GAVE_UP.test(message) || syscall === 'connect'
  );
}
