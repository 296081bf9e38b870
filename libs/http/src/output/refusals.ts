export class Unavailable extends Error {
  readonly code = 'unavailable';

  constructor(reason: string) {
    super(`${reason} Try again in a moment.`);
  }
}

export class RateLimited extends Error {
  readonly code = 'rate-limited';

  constructor(
    reason: string,
    readonly seconds = 1,
  ) {
    super(`${reason} Try again in ${seconds === 1 ? '1 second' : `${seconds} seconds`}.`);
  }
}
