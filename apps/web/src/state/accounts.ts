import { computed } from '@preact/signals';
import { FourfoldClient, type PlayerRef, type Registration } from '#client';
import { refreshAll } from './cache.js';
import { warning } from './notices.js';
import { stored } from './stored.js';

export const service = new FourfoldClient({ url: new URL('.', location.href).href });

/** Everybody whose token this browser keeps. */
export const accounts = stored<Registration[]>('localStorage', 'accounts', []);

// An earlier release kept no id: the first was signed in.
const signedInId = stored('localStorage', 'signed-in', accounts.value[0]?.id ?? '');

/** Once a player has left this browser, whoever signs in next may be another person. */
export const hasBeenLeft = stored('localStorage', 'left', false);

/** The root token or a key's, for this tab only. */
export const adminToken = stored('sessionStorage', 'admin-token', '');

export const me = computed(() => accounts.value.find(({ id }) => id === signedInId.value));

export const readingToken = computed(() => adminToken.value || me.value?.token);

/** In a closed club, reading takes a token. */
export const reader = computed(() => service.withOptions({ token: readingToken.value }));

reader.subscribe(() => void refreshAll());

export function clientOf({ token }: Registration): FourfoldClient {
  return service.withToken(token);
}

export function accountOf(player: Pick<PlayerRef, 'id'> | null): Registration | undefined {
  return accounts.value.find(({ id }) => id === player?.id);
}

/** Without signing them in. */
export function keep(account: Registration): Registration {
  const isKnown = accountOf(account);
  accounts.value = isKnown
    ? accounts.value.map((kept) => (kept.id === account.id ? account : kept))
    : [...accounts.value, account];
  return account;
}

/** Their token may have been replaced since the name was asked for. */
export function noteName({ id, name }: Pick<Registration, 'id' | 'name'>): string {
  const kept = accountOf({ id });
  if (kept && kept.name !== name) keep({ ...kept, name });
  return name;
}

export function signIn(account: Registration): Registration {
  [signedInId.value, warning.value] = [keep(account).id, ''];
  return account;
}

/** Signs them in, and says so. */
export function signedInAs(account: Registration): string {
  return `You are signed in as ${signIn(account).name}.`;
}

/** Nobody else is signed in for them. */
export function forget({ id }: Registration): void {
  accounts.value = accounts.value.filter((account) => account.id !== id);
  hasBeenLeft.value = true;
  if (signedInId.value === id) signedInId.value = '';
}
