import { isProblem, type Registration } from '#client';
import { clientOf, forget } from '../state/accounts.js';
import { warning } from '../state/notices.js';

/** Ends the token that this browser has, and then forgets it. */
export async function endOwnToken(account: Registration, tokenId: number): Promise<string> {
  await clientOf(account).endToken(tokenId).catch(unlessEnded);
  forget(account);
  warning.value = '';
  return signedOut(account);
}

/** The browser forgets them first, since the next person may use it while the server is away. */
export async function signOut(account: Registration, hasProvider: boolean): Promise<string> {
  forget(account);
  if (hasProvider)
    await endIfLinked(account)
      .catch(unlessEnded)
      .catch(() => {
        throw new Error(
          'This browser has forgotten the token, but it may still work. End it from another device.',
        );
      });
  return signedOut(account);
}

/** One who is not linked needs the token to come back. */
async function endIfLinked(account: Registration): Promise<void> {
  const { linked, items } = await clientOf(account).tokens();
  const own = items.find(({ current }) => current);
  if (linked && own) await clientOf(account).endToken(own.id);
}

/** After a lost reply, the repeat is refused for the token that the first request ended. */
function unlessEnded(error: unknown): void {
  if (!isProblem(error, 'unauthenticated')) throw error;
}

function signedOut({ name }: Registration): string {
  return `${name} is signed out. Nobody is signed in.`;
}
