import { RouteConfig } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { asWord, ChoiceField } from '../input/fields.js';

export type ToText = (reply: never) => string;

export const PLAIN_TEXT = 'text/plain; charset=utf-8';

/** The query of every route. Declaring it is also what makes an unknown parameter an error. */
export class FormatQuery {
  @ChoiceField(['json', 'text'], { description: '`text` is the same as `Accept: text/plain`.' })
  format?: string;
}

export function AsText(toText: ToText): MethodDecorator {
  return RouteConfig({ toText });
}

export function wantsText({ query, headers: { accept = '' } }: FastifyRequest): boolean {
  const format = asWord((query as FormatQuery | null)?.format);
  if (format === 'text' || format === 'json') return format === 'text';
  if (!/text\/plain/i.test(accept)) return false;

  const text = quality(accept, 'text/plain');
  return text > quality(accept, 'application/json') && text >= quality(accept, '*/*');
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
