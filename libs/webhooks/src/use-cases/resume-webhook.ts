import { Body, Controller, Param, Post } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Webhook } from '#contract';
import { RowRefused } from '#event-store';
import { CurrentCaller, EmptyBody, Endpoint, Route } from '#http';
import type { Caller } from '#principal';
import { resumeWebhook, WebhookNotFound } from '../domain/webhook.js';
import { Endpoints } from '../endpoints.js';
import { readWebhookId, WebhookRepository } from '../webhook.repository.js';

export class ResumeWebhook extends Command<Webhook> {
  constructor(
    readonly caller: Caller,
    readonly webhookId: string,
  ) {
    super();
  }
}

@CommandHandler(ResumeWebhook)
export class ResumeWebhookHandler implements ICommandHandler<ResumeWebhook> {
  constructor(
    private readonly webhooks: WebhookRepository,
    private readonly endpoints: Endpoints,
  ) {}

  async execute({ caller, webhookId }: ResumeWebhook): Promise<Webhook> {
    const id = readWebhookId(webhookId);
    try {
      await this.webhooks.execute(id, caller, { command: 'ResumeWebhook' }, (webhook) => ({
        events: resumeWebhook(webhook),
        rows: [this.endpoints.resume(id)],
      }));
    } catch (error) {
      // After an import, a webhook has its events and no row.
      if (!(error instanceof RowRefused)) throw error;
    }
    const resumed = (await this.endpoints.all()).find((webhook) => webhook.id === id);
    if (!resumed) throw new WebhookNotFound();
    return resumed;
  }
}

@Controller()
export class ResumeWebhookRoute extends Route {
  @Post('v1/admin/webhooks/:webhookId/resume')
  @Endpoint({
    summary: 'Resume a webhook',
    description: 'Its pending event is sent now, and its schedule of retries begins again.',
    access: 'admin',
    reply: { description: 'The webhook. The event on which it stands is sent again now.', schema: 'Webhook' },
    problems: ['webhook-not-found', 'too-large', 'idempotency-key-reused'],
  })
  resumeWebhook(
    @CurrentCaller() caller: Caller,
    @Param('webhookId') id: string,
    @Body() _body: EmptyBody,
  ): Promise<Webhook> {
    return this.commands.execute(new ResumeWebhook(caller, id));
  }
}
