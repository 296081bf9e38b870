import { randomUUID } from 'node:crypto';

let prefix = { at: 0, text: '' };

/**
 * A UUIDv7, made from a v4 by putting the time in front. Node draws its random bytes in bulk, where the
 * uuid package asks for them id by id, which is slow enough to show in every request.
 */
export function newRequestId(): string {
  const at = Date.now();
  if (at !== prefix.at) {
    const time = at.toString(16).padStart(12, '0');
    prefix = { at, text: `${time.slice(0, 8)}-${time.slice(8)}-7` };
  }
  return prefix.text + randomUUID().slice(15);
}
