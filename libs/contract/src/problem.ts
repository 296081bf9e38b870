/** Every error code, with the HTTP status that it is sent with. */
export const ERROR_STATUS = {
  'invalid-request': 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-a-participant': 403,
  'not-invited': 403,
  suspended: 403,
  'game-not-found': 404,
  'player-not-found': 404,
  'not-found': 404,
  'request-timeout': 408,
  'name-taken': 409,
  'own-game': 409,
  'game-full': 409,
  'game-started': 409,
  'game-not-started': 409,
  'game-over': 409,
  'game-not-finished': 409,
  'not-your-turn': 409,
  'column-full': 409,
  'no-draw-offer': 409,
  'draw-already-offered': 409,
  'version-conflict': 409,
  'too-large': 413,
  'column-out-of-range': 422,
  'invalid-board': 422,
  'idempotency-key-reused': 422,
  'rate-limited': 429,
  internal: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

export interface FieldError {
  field: string;
  message: string;
}

/** The body of every error reply (RFC 9457). */
export interface Problem {
  type: string;
  title: string;
  status: number;
  code: ErrorCode;
  detail: string;
  /** With `invalid-request`. */
  errors?: readonly FieldError[];
  /** With `version-conflict`. */
  currentVersion?: number;
}
