import { hash, randomBytes } from 'node:crypto';
import { InvalidRequest } from '#http';

export function newToken(prefix = 'ff_'): string {
  return `${prefix}${randomBytes(32).toString('base64url')}`;
}

/** A token is 256 random bits, so it needs no salt and no slow hash. In lowercase hex. */
export function hashToken(token: string): string {
  return hash('sha256', token);
}

export function bearerToken(authorization = ''): string | undefined {
  return /^bearer +(\S+)$/i.exec(authorization)?.[1];
}

export function tokenInUse(): InvalidRequest {
  return InvalidRequest.of('token', 'is in use already. Make a new one');
}
