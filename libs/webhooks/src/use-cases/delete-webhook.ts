import { Controller, Delete, Param } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { CurrentCaller, Endpoint, Route } from '#http';
import type { Caller } from '#principal';
import { deleteWebhook } from '../domain/webhook.js';
import { Endpoints } from '../endpoints.js';
import { readWebhookId, WebhookRepository } from '../webhook.repository.js';

export class DeleteWebhook extends Command<void> {
  constructor(
    readonly caller: Caller,
    readonly webhookId: string,
  ) {
    super();
  }
}

@CommandHandler(DeleteWebhook)
export class DeleteWebhookHandler implements ICommandHandler<DeleteWebhook> {
  constructor(
    private readonly webhooks: WebhookRepository,
    private readonly endpoints: Endpoints,
  ) {}

  async execute({ caller, webhookId }: DeleteWebhook): Promise<void> {
    const id = readWebhookId(webhookId);
    // The log has lost the event that made it, so there is nothing to append.
    if (!(await this.webhooks.load(id)).state && (await this.endpoints.removeOrphan(id))) return;
    await this.webhooks.execute(id, caller, { command: 'DeleteWebhook' }, (webhook) => ({
      events: deleteWebhook(webhook),
      rows: [this.endpoints.remove(id)],
    }));
  }
}

@Controller()
export class DeleteWebhookRoute extends Route {
  @Delete('v1/admin/webhooks/:webhookId')
  @Endpoint({
    summary: 'Delete a webhook',
    description: 'A message that is under way may still arrive.',
    access: 'admin',
    status: 204,
    reply: { description: 'Its URL and its secret are gone, and no further message is sent.' },
    problems: ['webhook-not-found', 'idempotency-key-reused'],
  })
  deleteWebhook(@CurrentCaller() caller: Caller, @Param('webhookId') id: string): Promise<void> {
    return this.commands.execute(new DeleteWebhook(caller, id));
  }
}
