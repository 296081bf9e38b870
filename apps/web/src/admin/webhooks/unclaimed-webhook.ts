import type { WebhookRequest } from '#client';
import { stored } from '../../state/stored.js';

export interface UnclaimedWebhook {
  readonly request: WebhookRequest & { readonly idempotencyKey: string };
  /** Once the service has answered. */
  readonly secret?: string;
}

/** It is saved before it is sent, and until its secret is copied, so that neither a lost reply nor a reload loses it. */
export const unclaimedWebhook = stored<UnclaimedWebhook | null>('sessionStorage', 'unclaimed-webhook', null);
