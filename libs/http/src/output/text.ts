import { ApiProperty } from '@nestjs/swagger';
import { IsIn, IsOptional } from 'class-validator';
import type { FastifyReply, FastifyRequest } from 'fastify';
import Negotiator from 'negotiator';
import { asWord } from '../input/normalise.js';
import { withStaleness } from './staleness.js';

export type ToText = (reply: never) => string;

export const PLAIN_TEXT = 'text/plain; charset=utf-8';

/** The base of a route's query. */
export class FormatQuery {
  @ApiProperty({ description: '`text` is the same as `Accept: text/plain`.' })
  @IsOptional()
  @IsIn(['json', 'text'])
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
  const given = (query as { format?: unknown } | null)?.format;
  const named = typeof given === 'string' && asWord(given);
  if (named === 'text' || named === 'json' || named === 'csv') return named === format;
  if (!accept.toLowerCase().includes(type)) return false;

  // Negotiator settles a tie by the order in the header, and here it is settled by this order.
  const rivals = ['application/json', type, 'text/plain', 'application/problem+json', 'application/*', '*/*'];
  const ranges = accept.toLowerCase().split(',');
  const ordered = rivals.flatMap((rival) => ranges.filter((range) => range.includes(rival)));
  return new Negotiator({ headers: { accept: ordered.join() } }).mediaType() === type;
}

/** Fastify's `preSerialization` hook. */
export function chooseFormat(
  request: FastifyRequest,
  reply: FastifyReply,
  payload: unknown,
  done: (error: null, payload: unknown) => void,
): void {
  const { toText, projected } = request.routeOptions.config;
  if (toText && wantsText(request))
    reply.type(PLAIN_TEXT).serializer((value) => `${toText(value as never)}\n`);
  done(null, projected ? withStaleness(reply, payload as never) : payload);
}
