const [MINUTE, HOUR] = [60, 3600];

/** In seconds, as the Standard Webhooks specification has it: three days in all. */
const SCHEDULE = [5, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR];

const [GONE, TOO_MANY_REQUESTS] = [410, 429];

/** Empty if the receiver gave none. */
export interface Answer {
  readonly status?: number;
  /** Its `Retry-After`. */
  readonly askedSeconds?: number;
  /** The start of its body, safe to show. */
  readonly excerpt?: string;
}

/** `null` disables the webhook. `chance` is from 0 to 1, and keeps retries from coming together. */
export function secondsUntilRetry(
  failuresBefore: number,
  { status, askedSeconds = 0 }: Answer,
  chance: number,
): number | null {
  // A chat limits each burst of results. That is no fault, and passes in seconds.
  const isRateLimit = status === TOO_MANY_REQUESTS && askedSeconds > 0;
  const scheduled = isRateLimit ? Math.min(2 ** failuresBefore, HOUR) : SCHEDULE[failuresBefore];
  if (scheduled === undefined || status === GONE) return null;
  return Math.max(scheduled * (1 + chance / 10), Math.min(askedSeconds, 24 * HOUR));
}
