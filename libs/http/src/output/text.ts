import type { FastifyReply, FastifyRequest } from 'fastify';
import { asWord, ChoiceField } from '../input/fields.js';

export type ToText = (reply: never) => string;

export const PLAIN_TEXT = 'text/plain; charset=utf-8';

/** The base of every route's query. */
export class FormatQuery {
  @ChoiceField(['json', 'text'], { description: '`text` is the same as `Accept: text/plain`.' })
  format?: string;
}

export function wantsText(request: FastifyRequest): boolean {
  return wants(request, 'text', 'text/plain');
}

/** Whether the query names this format, or else the client prefers its media type to JSON. */
export function wants(
  { query, headers: { accept = '' } }: FastifyRequest,
  format: string,
  type: string,
): boolean {
  const named = asWord((query as FormatQuery | null)?.format);
  if (named === 'text' || named === 'json' || named === 'csv') return named === format;
  if (!accept.toLowerCase().includes(type)) return false;

  const wish = quality(accept, type);
  const rivals = ['text/plain', '*/*'].map((rival) => quality(accept, rival));
  return wish > quality(accept, 'application/json') && wish >= Math.max(...rivals);
}

function quality(accept: string, type: string): number {
  const range = accept
    .toLowerCase()
    .split(',')
    .find((candidate) => candidate.trim().startsWith(type));
  return range === undefined ? 0 : Number(/q=([\d.]+)/.exec(range)?.[1] ?? 1);
}

/** Fastify's `preSerialization` hook. */
export function chooseFormat(
  request: FastifyRequest,
  reply: FastifyReply,
  payload: unknown,
  done: (error: null, payload: unknown) => void,
): void {
  const { toText } = (wantsText(request) ? request.routeOptions.config : {}) as { toText?: ToText };
  if (toText) reply.type(PLAIN_TEXT).serializer((value: unknown) => `${toText(value as never)}\n`);
  done(null, payload);
}
