const [MINUTE, HOUR] = [60, 3600];

/** In seconds, as the Standard Webhooks specification has it: three days in all. */
const SCHEDULE = [5, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR];

const GONE = 410;

/** Empty if the receiver gave none. */
export interface Answer {
  readonly status?: number;
  /** Its `Retry-After`. */
  readonly askedSeconds?: number;
}

/** `null` disables the webhook. `chance` is from 0 to 1, and keeps retries from coming together. */
export function secondsUntilRetry(
  failuresBefore: number,
  { status, askedSeconds = 0 }: Answer,
  chance: number,
): number | null {
  const scheduled = SCHEDULE[failuresBefore];
  if (scheduled === undefined || status === GONE) return null;
  return Math.max(scheduled * (1 + chance / 10), Math.min(askedSeconds, 24 * HOUR));
}
