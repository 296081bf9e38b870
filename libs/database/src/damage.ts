import { QueryFailedError } from 'typeorm';

/** SQLSTATE: data corrupted, index corrupted, a relation's file is missing. */
const DAMAGED = /^(XX001|XX002|58P01)$/;

/** Whether Postgres found its own files corrupt, so that no retry will help. */
export function isDamage(error: unknown): boolean {
  if (error instanceof QueryFailedError) return isDamage(error.driverError);

  const { code = '', cause } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  return DAMAGED.test(code) || (cause !== undefined && isDamage(cause));
}
