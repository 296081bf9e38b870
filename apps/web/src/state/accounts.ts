import { batch, computed } from '@preact/signals';
import type { FourfoldClient, PlayerRef, Registration } from '#client';
import { forgetAll, refreshAll } from './cache.js';
import { endToken } from './end-token.js';
import { service } from './service.js';
import { heldInTab, stored } from './stored.js';

export { service };

export interface Account extends Registration {
  /** Others use this device. */
  readonly shared?: boolean;
  /** No card and no other device has this token. One that was pasted, or kept by an earlier release, may be a printed card. */
  readonly isMadeHere?: boolean;
  /** A new code, until they say that they have written it down. */
  readonly code?: string;
}

const owner = stored<Account | null>('localStorage', 'account', null);
const visitor = heldInTab<Account>('account', (account) => void endToken(account));

/** An earlier release kept everybody who had played here. They wait for somebody to say which is theirs. */
export const earlierAccounts = stored<Registration[]>('localStorage', 'accounts', []);

const [first, second] = earlierAccounts.value;
const earlierId = stored('localStorage', 'signed-in', first?.id ?? '');
if (first?.id === earlierId.value && !second) [owner.value, earlierAccounts.value] = [first, []];
earlierId.value = '';

/** The last answer to whether others use this device. */
export const isKnownShared = stored('localStorage', 'shared', false);

/** The root token or a key's, for this tab only. */
export const adminToken = stored('sessionStorage', 'admin-token', '');

export const me = computed(() => visitor.value ?? owner.value ?? undefined);

export const readingToken = computed(() => adminToken.value || me.value?.token);

/** In a closed club, reading takes a token. */
export const reader = computed(() => service.withOptions({ token: readingToken.value }));

let lastToken: string | undefined;
readingToken.subscribe((token) => {
  void (lastToken ? forgetAll() : refreshAll());
  lastToken = token;
});

export function clientOf({ token }: Registration): FourfoldClient {
  return service.withToken(token);
}

export function isMe(player: Pick<PlayerRef, 'id'> | null): boolean {
  return player !== null && player.id === me.value?.id;
}

/** In place of whoever was kept. */
export function keep(account: Account | null): void {
  batch(() => {
    [visitor.value, owner.value] = account?.shared ? [account, null] : [null, account];
  });
}

/** Another tab has signed somebody in or out. */
export function dropVisitor(): void {
  if (visitor.value) void endToken(visitor.value);
  visitor.value = null;
}

/** They may have left, or their token may have been replaced, since the change was asked for. */
export function amendAccount(id: string, changes: Partial<Pick<Account, 'name' | 'code'>>): void {
  if (me.value?.id === id) keep({ ...me.value, ...changes });
}

export function noteName({ id, name }: Pick<Registration, 'id' | 'name'>): string {
  if (me.value?.name !== name) amendAccount(id, { name });
  return name;
}
