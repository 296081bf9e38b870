import { type DynamicModule, Module } from '@nestjs/common';
import type { Schema } from '#database';
import { useCasesBeside } from '#http';
import { Claims } from './delivery/claims.js';
import { Courier } from './delivery/courier.js';
import { Dispatcher } from './delivery/dispatcher.js';
import { Messages } from './delivery/messages.js';
import { Sender } from './delivery/sender.js';
import { Endpoints } from './endpoints.js';
import { CreateWebhooks1798156821000 } from './migrations/1798156821000-create-webhooks.js';
import { HashWebhookCheckpoints1798156826100 } from './migrations/1798156826100-hash-webhook-checkpoints.js';
import { AddWebhookFormats1798156863000 } from './migrations/1798156863000-add-webhook-formats.js';
import { WebhookRepository } from './webhook.repository.js';

export const WEBHOOKS_SCHEMA: Schema = {
  migrations: [
    CreateWebhooks1798156821000,
    HashWebhookCheckpoints1798156826100,
    AddWebhookFormats1798156863000,
  ],
};

export interface WebhookSettings {
  /** Whether a webhook may call a private or a loopback address. */
  readonly webhookPrivate: boolean;
  /** Where a chat's links lead. It ends in a slash. */
  readonly publicUrl?: string;
}

@Module({
  providers: [Claims, Courier, Dispatcher, Endpoints, Messages, WebhookRepository],
  exports: [Endpoints],
})
export class WebhooksModule {
  static async forRoot({ webhookPrivate, publicUrl }: WebhookSettings): Promise<DynamicModule> {
    const { controllers, providers } = await useCasesBeside(import.meta.url);
    return {
      module: WebhooksModule,
      global: true,
      controllers,
      providers: [...providers, { provide: Sender, useValue: new Sender(webhookPrivate, publicUrl) }],
    };
  }
}
