export class Unauthenticated extends Error {
  readonly code = 'unauthenticated';
}

export class Forbidden extends Error {
  readonly code = 'forbidden';
}
