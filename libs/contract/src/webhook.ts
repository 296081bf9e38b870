import type { Game } from './game.js';
import type { Id, Integer, Time } from './scalars.js';

export const MAX_WEBHOOKS = 50;

/** What a webhook gets unless it names its own: results, voids and the progress of tournaments. */
export const WEBHOOK_TYPES: readonly string[] = [
  'GameWon',
  'GameDrawn',
  'GameVoided',
  'GameUnvoided',
  'TournamentStarted',
  'RoundPaired',
  'RoundTakenBack',
  'ResultSet',
  'PairingForfeited',
  'TournamentFinished',
  'TournamentCancelled',
];

export const WEBHOOK_STATES = ['active', 'retrying', 'disabled'] as const;

export const WEBHOOK_FORMATS = ['standard', 'slack', 'discord'] as const;

export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

interface WebhookFields {
  id: Id;
  /** With `***` for its password, if it has one. */
  url: string;
  format: WebhookFormat;
  types: readonly string[];
}

export interface NewWebhook extends WebhookFields {
  /** It signs each message. No list shows it. */
  secret: string;
}

export interface Webhook extends WebhookFields {
  /** Every event of its types up to here has been delivered. */
  position: Integer;
  /** How many events of any type that is behind the head. */
  lag: Integer;
  /** `retrying` after a failure. `disabled` sends nothing until the webhook is resumed. */
  state: (typeof WEBHOOK_STATES)[number];
  /** For a person, until that event is delivered. */
  lastError: string | null;
  /** When the next attempt is due, while it waits for one. */
  retryAt: Time | null;
}

/** The body that a receiver gets, in the format `standard`. */
export interface WebhookMessage {
  type: string;
  /** When the event happened. */
  timestamp: Time;
  data: {
    position: Integer;
    stream: string;
    version: Integer;
    data: object;
    /** The event, for a person. */
    message: string;
    /** As of the event, if it is a game's. */
    game?: Game;
  };
}
