import { type Key, type Role, ROLES } from '#contract';

export type KeyEvent =
  | { readonly type: 'KeyCreated'; readonly data: { readonly keyId: string; readonly role: Role } }
  | { readonly type: 'KeyRevoked'; readonly data: object };

/** Its name and its token's hash are beside the log. */
export type KeyState = Readonly<Omit<Key, 'name'>>;

export class KeyNotFound extends Error {
  readonly code = 'key-not-found';
  override readonly message = 'There is no key with that id. GET /v1/admin/keys lists them.';
}

export function evolve(key: KeyState | undefined, event: KeyEvent & { at: string }): KeyState {
  switch (event.type) {
    case 'KeyCreated':
      return { id: event.data.keyId, role: event.data.role, createdAt: event.at, revokedAt: null };
    case 'KeyRevoked':
      return { ...(key as KeyState), revokedAt: event.at };
    default:
      throw new Error(`A key cannot fold ${(event as KeyEvent).type}.`);
  }
}

export function createKey(keyId: string, role: Role): KeyEvent[] {
  return [{ type: 'KeyCreated', data: { keyId, role } }];
}

export function revokeKey(key: KeyState | undefined): KeyEvent[] {
  if (!key) throw new KeyNotFound();
  return key.revokedAt ? [] : [{ type: 'KeyRevoked', data: {} }];
}

/** `by` is the role of whoever caused the event, if they have one. */
export function decideAgain(
  id: string,
  key: KeyState | undefined,
  event: KeyEvent,
  by: Role | undefined,
): KeyEvent[] {
  if (by !== 'admin') return [];
  if (event.type === 'KeyRevoked') return revokeKey(key);
  return !key && ROLES.includes(event.data.role) ? createKey(id, event.data.role) : [];
}
