import { describe, expect, it } from '@jest/globals';
import {
  createWebhook,
  decideAgain,
  deleteWebhook,
  evolve,
  resumeWebhook,
  WebhookNotFound,
} from './webhook.js';

const terms = { webhookId: 'bot', types: ['GameWon'], after: 7 };
const [created, resumed, deleted] = [
  { type: 'WebhookCreated', data: terms },
  { type: 'WebhookResumed', data: {} },
  { type: 'WebhookDeleted', data: {} },
];
const webhook = evolve(undefined, created);
const gone = evolve(webhook, deleted);

describe('a webhook', () => {
  it('is created with its types and its start', () => {
    expect(createWebhook(terms)).toEqual([created]);
    expect(webhook).toEqual({ ...terms, isDeleted: false });
  });

  it('is resumed any number of times, until it is deleted', () => {
    expect(resumeWebhook(evolve(webhook, resumed))).toEqual([resumed]);
    for (const state of [gone, undefined]) expect(() => resumeWebhook(state)).toThrow(WebhookNotFound);
  });

  it('is deleted once', () => {
    expect([deleteWebhook(webhook), deleteWebhook(gone)]).toEqual([[deleted], []]);
    expect(() => deleteWebhook(undefined)).toThrow(WebhookNotFound);
  });

  it('cannot fold an unknown event', () => {
    expect(() => evolve(webhook, { type: 'WebhookMoved', data: {} })).toThrow(
      'A webhook cannot fold WebhookMoved.',
    );
  });

  it('is decided again only for the role admin, and created only once', () => {
    const again = (role) => [
      decideAgain('bot', undefined, created, role),
      decideAgain('bot', webhook, resumed, role),
      decideAgain('bot', webhook, deleted, role),
      decideAgain('bot', webhook, created, role),
    ];

    expect(again('admin')).toEqual([[created], [resumed], [deleted], []]);
    expect(again('organiser')).toEqual([[], [], [], []]);
  });
});
