import { computed } from '@preact/signals';
import { FourfoldClient, isProblem, type PlayerRef, type Registration } from '#client';
import { stored } from './stored.js';

export const service = new FourfoldClient({ url: new URL('.', location.href).href });

/** Everybody whose token this browser keeps. The first is the one who is signed in. */
export const accounts = stored<Registration[]>('localStorage', 'accounts', []);

/** For this tab only. */
export const adminToken = stored('sessionStorage', 'admin-token', '');

export const me = computed(() => accounts.value[0]);

export const readingToken = computed(() => adminToken.value || me.value?.token);

/** In a closed club, reading takes a token. */
export const reader = computed(() => service.withOptions({ token: readingToken.value }));

export function clientOf({ token }: Registration): FourfoldClient {
  return service.withToken(token);
}

export function accountOf(player: PlayerRef | null): Registration | undefined {
  return accounts.value.find(({ id }) => id === player?.id);
}

export function signIn(account: Registration): Registration {
  accounts.value = [account, ...accounts.value.filter(({ id }) => id !== account.id)];
  return account;
}

export function forget({ id }: Registration): void {
  accounts.value = accounts.value.filter((account) => account.id !== id);
}

/** A player who has played here before, or else a new one. They are kept, but not signed in. */
export async function playerNamed(name: string): Promise<Registration> {
  // Only the server knows which names count as the same.
  const existing = await reader.value.player(name).catch((error: unknown) => {
    if (!isProblem(error)) throw error;
    return null;
  });
  const known = accountOf(existing);
  if (known) return known;

  const account = await service.register(name);
  accounts.value = [...accounts.value, account];
  return account;
}

/** Takes a token, or a link that holds one. */
export async function ownerOf(text: string): Promise<Registration> {
  const [token] = /ff_[\w-]{43}/.exec(text) ?? [];
  if (!token) throw new Error('That is not a token. One begins with ff_ and has 46 characters.');

  const { id, name } = await service
    .withToken(token)
    .me()
    .catch((error: unknown) => {
      throw isProblem(error, 'unauthenticated')
        ? new Error('That token is not known here. It may have been replaced.')
        : error;
    });
  return { id, name, token };
}

/** A name may have been changed elsewhere, and the server may have another admin token by now. */
export function refreshAccounts(): void {
  for (const account of accounts.value) {
    clientOf(account)
      .me()
      .then(
        ({ id, name }) =>
          (accounts.value = accounts.value.map((kept) => (kept.id === id ? { ...kept, name } : kept))),
        () => undefined,
      );
  }
  if (!adminToken.value) return;
  service
    .asAdmin(adminToken.value)
    .head()
    .catch((error: unknown) => {
      if (isProblem(error, 'unauthenticated', 'forbidden')) adminToken.value = '';
    });
}
