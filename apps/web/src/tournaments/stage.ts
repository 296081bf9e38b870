import type { Tournament } from '#client';

export function isOver({ status }: Tournament): boolean {
  return status === 'finished' || status === 'cancelled';
}

/** A late entry is paired from the next round on, so there must be one. */
export function takesEntries({ status, format, round, rounds }: Tournament): boolean {
  return status === 'open' || (status === 'running' && format === 'swiss' && round < (rounds ?? Infinity));
}
