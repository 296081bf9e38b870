import type { Role } from '#contract';

export interface Terms {
  readonly webhookId: string;
  readonly types: readonly string[];
  /** The position after which it begins. */
  readonly after: number;
}

export type WebhookEvent =
  | { readonly type: 'WebhookCreated'; readonly data: Terms }
  | { readonly type: 'WebhookResumed' | 'WebhookDeleted'; readonly data: object };

/** Its URL, its secret and its progress are beside the log. */
export interface WebhookState extends Terms {
  readonly isDeleted: boolean;
}

export class WebhookNotFound extends Error {
  readonly code = 'webhook-not-found';
  override readonly message = 'There is no webhook with that id. GET /v1/admin/webhooks lists them.';
}

export function evolve(webhook: WebhookState | undefined, event: WebhookEvent): WebhookState {
  switch (event.type) {
    case 'WebhookCreated':
      return { ...event.data, isDeleted: false };
    case 'WebhookResumed':
      return webhook as WebhookState;
    case 'WebhookDeleted':
      return { ...(webhook as WebhookState), isDeleted: true };
    default:
      throw new Error(`A webhook cannot fold ${(event as WebhookEvent).type}.`);
  }
}

export function createWebhook({ webhookId, types, after }: Terms): WebhookEvent[] {
  return [{ type: 'WebhookCreated', data: { webhookId, types, after } }];
}

export function resumeWebhook(webhook: WebhookState | undefined): WebhookEvent[] {
  if (!webhook || webhook.isDeleted) throw new WebhookNotFound();
  return [{ type: 'WebhookResumed', data: {} }];
}

export function deleteWebhook(webhook: WebhookState | undefined): WebhookEvent[] {
  if (!webhook) throw new WebhookNotFound();
  return webhook.isDeleted ? [] : [{ type: 'WebhookDeleted', data: {} }];
}

/** `by` is the role of whoever caused the event, if they have one. */
export function decideAgain(
  webhookId: string,
  webhook: WebhookState | undefined,
  event: WebhookEvent,
  by: Role | undefined,
): WebhookEvent[] {
  if (by !== 'admin') return [];
  if (event.type === 'WebhookCreated') return webhook ? [] : createWebhook({ ...event.data, webhookId });
  return event.type === 'WebhookResumed' ? resumeWebhook(webhook) : deleteWebhook(webhook);
}
