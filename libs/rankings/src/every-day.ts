import type { Period } from '#contract';
import { InvalidRequest } from '#http';

const DAY_MS = 86_400_000;
const MAX_DAYS = 36_600;

/** The UTC dates that a period touches. An open one runs from the first date played, and to today or the last. */
export function everyDay({ from, to }: Period, played: readonly string[], now: number): string[] {
  const times = played.map(Date.parse);
  const start = from === undefined ? Math.min(...times) : Date.parse(from);
  const end = to === undefined ? Math.max(now, ...times) : Date.parse(to) - 1;
  if (start > end) return [];

  const [first, last] = [Math.floor(start / DAY_MS), Math.floor(end / DAY_MS)];
  if (last - first >= MAX_DAYS) {
    const days = `${MAX_DAYS.toLocaleString('en')} days`;
    throw from === undefined
      ? InvalidRequest.of('to', `must be at most ${days} after the first game`)
      : InvalidRequest.of('from', `must be at most ${days} before the end of the report`);
  }
  return Array.from({ length: last - first + 1 }, (_, index) =>
    new Date((first + index) * DAY_MS).toISOString().slice(0, 10),
  );
}
