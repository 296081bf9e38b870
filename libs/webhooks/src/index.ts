export { Endpoints } from './endpoints.js';
export { WEBHOOKS_SCHEMA, type WebhookSettings, WebhooksModule } from './webhooks.module.js';
