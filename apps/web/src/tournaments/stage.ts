import type { Tournament } from '#client';

export function isOver({ status }: Tournament): boolean {
  return status === 'finished' || status === 'cancelled';
}

export function takesEntries({ status, format }: Tournament): boolean {
  return status === 'open' || (status === 'running' && format === 'swiss');
}
