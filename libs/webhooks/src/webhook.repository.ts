import { Injectable } from '@nestjs/common';
import { roleOfActor } from '#access';
import { readId } from '#contract';
import { type Aggregate, EventStore, Repository } from '#event-store';
import {
  decideAgain,
  evolve,
  type WebhookEvent,
  WebhookNotFound,
  type WebhookState,
} from './domain/webhook.js';

export const WEBHOOK: Aggregate<WebhookState, WebhookEvent> = {
  category: 'webhook',
  schemas: { WebhookCreated: {}, WebhookResumed: {}, WebhookDeleted: {} },
  evolve,
  decideAgain: async (webhook, event, past) => decideAgain(past.id, webhook, event, await roleOfActor(past)),
};

@Injectable()
export class WebhookRepository extends Repository<WebhookState, WebhookEvent> {
  constructor(store: EventStore) {
    super(WEBHOOK, store);
  }
}

/** From the id as a client typed it. */
export function readWebhookId(text: string): string {
  const id = readId(text);
  if (!id) throw new WebhookNotFound();
  return id;
}
