import { type Card, codeFrom, type GameCommandRequest } from '#contract';
import type { Call } from './transport.js';

export interface KeyOption {
  /** Made up for each command unless given. Give one to stay safe across a restart of your own program. */
  readonly idempotencyKey?: string;
}

export type CommandOptions = GameCommandRequest & KeyOption;

export interface SharedOption {
  /** Others use this device, so the token lapses when it is idle. */
  readonly shared?: boolean;
}

export interface NoteOption {
  /** Only the audit shows it. */
  readonly note?: string;
}

export function commandCall(path: string, { idempotencyKey, ...body }: KeyOption): Call {
  return { method: 'POST', path, body, idempotencyKey: idempotencyKey || newKey() };
}

/** With a key of its own, so that a retry cannot undo what came after the first attempt. */
export function deleteCall(path: string): Call {
  return { method: 'DELETE', path, idempotencyKey: newKey(), reply: 'nothing' };
}

/** Nothing, or only dots, would turn a path into that of another route. The space makes it a name that nothing has. */
export function segment(text: string): string {
  return encodeURIComponent(/^\.*$/.test(text) ? `${text} ` : text);
}

/** Not `randomUUID`, which browsers offer only to pages served over HTTPS. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** A player's token: 256 random bits, in the form that the service gives its own. */
export function newToken(): string {
  const base64 = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))));
  return `ff_${base64.replaceAll('+', '-').replaceAll('/', '_').replace('=', '')}`;
}

/** A code and a link's secret, for a request that must be safe to repeat. */
export function newCard(): Card {
  return {
    code: codeFrom(crypto.getRandomValues(new Uint8Array(32))),
    linkSecret: newToken().slice('ff_'.length),
  };
}

export function newKeyToken(): string {
  return newToken().replace('ff_', 'ffk.');
}
