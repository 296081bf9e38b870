import { Controller, Get, Query } from '@nestjs/common';
import type { Page, Webhook } from '#contract';
import { Endpoint, ID_CURSOR, IsCursor, PageQuery, toPage } from '#http';
import { Endpoints } from '../endpoints.js';

class WebhookListQuery extends PageQuery {
  @IsCursor(ID_CURSOR) cursor?: string;
}

@Controller()
export class ListWebhooksRoute {
  constructor(private readonly endpoints: Endpoints) {}

  @Get('v1/admin/webhooks')
  @Endpoint({
    summary: 'List the webhooks',
    access: 'admin',
    reply: { description: 'Each webhook and how far it is, the last made first.', schema: 'WebhookPage' },
  })
  async listWebhooks(@Query() { cursor, limit }: WebhookListQuery): Promise<Page<Webhook>> {
    const webhooks = (await this.endpoints.all()).filter(({ id }) => !cursor || id < cursor);
    return toPage(webhooks, limit, ({ id }) => id);
  }
}
