export { Endpoints, type KeptWebhook } from './endpoints.js';
export { WEBHOOKS_SCHEMA, type WebhookSettings, WebhooksModule } from './webhooks.module.js';
export { DeleteWebhook } from './use-cases/delete-webhook.js';
