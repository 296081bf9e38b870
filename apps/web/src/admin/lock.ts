import { isProblem } from '#client';
import { adminToken, service } from '../state/accounts.js';
import { cache } from '../state/cache.js';
import { warning } from '../state/notices.js';
import { useRead } from '../state/use-read.js';
import { keyholder } from './admin.js';
import { forgetCards } from './cards/at-stake.js';
import { issued, unsaved } from './cards/issued.js';
import { unclaimedKey } from './keys/unclaimed-key.js';
import { lastVerify } from './last-verify.js';
import { BLANK_DRAFT, draft } from './record/draft.js';
import { pasted } from './results/pasted.js';
import { unclaimedWebhook } from './webhooks/unclaimed-webhook.js';

export async function unlock(token: string): Promise<void> {
  const wrong = new Error('That is not the admin token, nor a key that works. A key may have been revoked.');
  if (!/^[!-~]+$/.test(token)) throw wrong;
  keyholder.value = await service
    .asAdmin(token)
    .me()
    .catch((failure: unknown) => {
      throw isProblem(failure, 'unauthenticated', 'forbidden') ? wrong : failure;
    });
  [adminToken.value, warning.value] = [token, ''];
}

/** Nothing that only an admin may see stays in the tab. */
export function lock(): void {
  lockUnasked();
  forgetCards();
}

/** Nobody can be asked, so the cards that would be lost wait, unseen, for the next organiser who unlocks this tab. */
function lockUnasked(): void {
  [adminToken.value, keyholder.value] = ['', null];
  [issued.value, unclaimedKey.value, lastVerify.value] = [unsaved.value, null, null];
  [draft.value, unclaimedWebhook.value] = [BLANK_DRAFT, null];
  pasted.value = null;
  cache.removeQueries({ queryKey: ['admin'] });
}

/** The key may have been revoked by now, or the server may have another admin token. */
export function useAdminCheck(): void {
  const token = adminToken.value;
  useRead(
    ['token', 'admin', token],
    async (client) => {
      try {
        const holder = await client.asAdmin(token).me();
        if (adminToken.value === token) keyholder.value = holder;
      } catch (error) {
        if (!isProblem(error, 'unauthenticated', 'forbidden')) throw error;
        if (adminToken.value !== token) return;
        warning.value = keyholder.value?.name
          ? `The admin console is locked, since the key ${keyholder.value.name} has been revoked.`
          : 'The admin console is locked, since the server has another admin token now.';
        lockUnasked();
      }
    },
    { enabled: token !== '' },
  );
}
