export class Unavailable extends Error {
  readonly code = 'unavailable';

  constructor(reason: string) {
    super(`${reason} Try again in a moment.`);
  }
}
