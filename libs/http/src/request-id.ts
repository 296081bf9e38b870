import { randomUUID } from 'node:crypto';

/**
 * A UUIDv7, made from a v4 by putting the time in front. Node draws its random bytes in bulk, where the
 * uuid package asks for them id by id, which is slow enough to show in every request.
 */
export function newRequestId(): string {
  const time = Date.now().toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}
