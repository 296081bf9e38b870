import { isProblem, newToken, type Registration } from '#client';
import { KEY_TOKEN, TOKEN } from '#contract';
import { accountOf, clientOf, forget, keep, noteName, reader, service } from './accounts.js';
import { warning } from './notices.js';
import { stored } from './stored.js';
import { isRefusal, useRead } from './use-read.js';

const SPARE = { count: 10, forMs: 7 * 86_400_000 };

interface Spare {
  readonly token: string;
  readonly at: number;
  /** A newcomer has no id yet. */
  readonly playerId?: string;
}

/** Tokens that may work: their request got no answer, or a server has refused them that may since have been put right. */
export const spares = stored<Spare[]>('localStorage', 'spare-tokens', []);

/** The name is somebody's, and that may be whoever typed it. */
export class NameHasOwner extends Error {}

/** The token is saved before it is sent, so that it is not lost with the reply, or with the page. */
export async function withNewToken(
  command: (token: string) => Promise<Registration>,
  playerId?: string,
): Promise<Registration> {
  const token = newToken();
  addSpare(token, playerId);
  const account = await command(token).catch((error: unknown) => {
    if (isRefusal(error)) dropSpare(token);
    throw error;
  });
  keep(account);
  dropSpare(token);
  return account;
}

/** A player who has played here before, or else a new one. They are kept, but not signed in. */
export async function playerNamed(name: string): Promise<Registration> {
  await trySpares();
  // Only the server knows which names count as the same.
  const existing = await reader.value.player(name).catch((error: unknown) => {
    if (!isProblem(error)) throw error;
    return null;
  });
  return (
    accountOf(existing) ??
    withNewToken((token) => service.register(name, token)).catch((error: unknown) => {
      throw isProblem(error, 'name-taken') ? new NameHasOwner(error.message) : error;
    })
  );
}

/** Takes a token, or a link that holds one. */
export async function ownerOf(text: string): Promise<Registration> {
  const token = /ff_[\w-]{43,}|(?<=token=)[\w-]+/.exec(text)?.[0] ?? text.trim();
  if (!/^[!-~]+$/.test(token)) throw new Error('That is no token, and no sign-in link.');

  const { id, name } = await service
    .withToken(token)
    .me()
    .catch((error: unknown) => {
      if (isProblem(error, 'forbidden'))
        throw new Error(
          `That is ${KEY_TOKEN.test(token) ? 'a key' : 'the admin token'}. It unlocks the Admin page, and signs no player in.`,
        );
      if (!isProblem(error, 'unauthenticated')) throw error;
      throw new Error(
        TOKEN.test(token)
          ? 'That token is not known here. It may have been replaced.'
          : 'That is not a token. One has 43 characters or more, and most begin with ff_.',
      );
    });
  return { id, name, token };
}

/** Follows what other devices do to an account: a new name, a new token, or its erasure. */
export function useAccountCheck(account: Registration | undefined, everyMs?: number): void {
  useRead(['token', account?.token], () => check(account as Registration), {
    enabled: account !== undefined,
    everyMs,
  });
}

export async function trySpares(): Promise<void> {
  for (const { token, at } of spares.value) {
    try {
      const { id, name } = await service.withToken(token).me();
      keep({ id, name, token });
      dropSpare(token);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (Date.now() - at > SPARE.forMs) dropSpare(token);
    }
  }
}

async function check(account: Registration): Promise<void> {
  try {
    noteName(await clientOf(account).me());
  } catch (error) {
    if (!isProblem(error, 'unauthenticated')) throw error;
    // This browser may have replaced it.
    await trySpares();
    if (accountOf(account)?.token !== account.token) return;
    addSpare(account.token, account.id);
    signOutRefused(account);
  }
}

export function signOutRefused(account: Registration): void {
  forget(account);
  warning.value = `${account.name} is no longer signed in here. Their token was ended or replaced, or they were erased.`;
}

function addSpare(token: string, playerId: string | undefined): void {
  spares.value = [...spares.value, { token, at: Date.now(), playerId }].slice(-SPARE.count);
}

function dropSpare(token: string): void {
  spares.value = spares.value.filter((spare) => spare.token !== token);
}
