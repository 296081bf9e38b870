export class Unavailable extends Error {
  readonly code = 'unavailable';

  constructor(reason: string) {
    super(`${reason} Try again in a moment.`);
  }
}

export class RateLimited extends Error {
  readonly code = 'rate-limited';

  constructor(reason: string, wait = 'a moment') {
    super(`${reason} Try again in ${wait}.`);
  }
}
