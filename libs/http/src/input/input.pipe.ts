import type { ArgumentMetadata, PipeTransform, Type } from '@nestjs/common';
import type { FieldError } from '#contract';
import { fieldsOf } from './fields.js';
import { InvalidRequest } from './invalid-request.js';
import { readJsonBody } from './json-body.js';

const MAX_ERRORS = 10;
const MAX_ECHO = 40;

/** Turns a body or a query into its DTO. The body is parsed here, so that authentication comes before shape. */
export class InputPipe implements PipeTransform {
  transform(input: unknown, { type, metatype }: ArgumentMetadata): unknown {
    if (type === 'body')
      return toDto(metatype as Type<object>, Object.entries(readJsonBody(input as Buffer)), 'field');
    return type === 'query' ? readQuery(metatype as Type<object>, input) : input;
  }
}

/** An empty parameter is an absent one. */
export function readQuery(Dto: Type<object>, query: unknown): object {
  const given = Object.entries(query as object).filter(([, value]) => String(value).trim() !== '');
  return toDto(Dto, given, 'parameter');
}

/** Copies only declared fields, so nothing a client nests or names can reach further. */
export function toDto(Dto: Type<object>, given: [string, unknown][], noun: 'field' | 'parameter'): object {
  const fields = fieldsOf(Dto);
  const dto = new Dto() as Record<string, unknown>;
  const errors: FieldError[] = [];
  for (const [field, value] of given) {
    const rule = fields.get(field);
    if (!rule) errors.push(unknown(field, noun, [...fields.keys()]));
    else if (noun === 'parameter' && Array.isArray(value))
      throw InvalidRequest.of(field, 'is given more than once');
    else if (value !== null) dto[field] = rule.forgive(value);
  }
  fields.forEach(({ fits, expected, required }, field) => {
    const value = dto[field];
    if (value === undefined ? !required : fits(value)) return;
    errors.push({
      field,
      message: `${field} ${value === undefined ? 'is required:' : 'must be'} ${expected}.`,
    });
  });

  if (errors.length > 0) throw new InvalidRequest(errors.slice(0, MAX_ERRORS));
  return dto;
}

/** The name is the client's own text, and the sentence may be printed on a terminal. */
function unknown(name: string, noun: string, known: string[]): FieldError {
  const field = name.slice(0, MAX_ECHO).replace(/\p{C}/gu, '\uFFFD');
  const advice = known.length > 0 ? `Use: ${known.join(', ')}.` : 'There are none.';
  return { field, message: `"${field}" is not a ${noun} here. ${advice}` };
}
