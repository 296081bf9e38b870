import { isProblem } from '#client';
import { service } from './service.js';

const RETRY_MS = 10_000;

/**
 * Ends a token that this browser has forgotten, unless others may have it too. Resolves with whether the service has
 * answered. If not, it tries again while the page is open: in storage, the token would be the next person's to find.
 */
export async function endToken(account: { token: string; isMadeHere?: boolean }): Promise<boolean> {
  const client = service.withToken(account.token);
  try {
    const own = (await client.tokens()).items.find(({ current }) => current);
    if (own && (account.isMadeHere || own.via === 'provider')) await client.endToken(own.id);
    return true;
  } catch (error) {
    if (isProblem(error, 'unauthenticated')) return true;
    setTimeout(() => void endToken(account), RETRY_MS);
    return false;
  }
}
