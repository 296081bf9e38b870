import type { ArgumentMetadata, PipeTransform, Type } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { isObject, validateSync } from 'class-validator';
import { LRUCache } from 'lru-cache';
import type { FieldError } from '#contract';
import { fieldsOf } from './fields.js';
import { InvalidRequest } from './invalid-request.js';
import { readJsonBody } from './json-body.js';

const MAX_ERRORS = 10;
const MAX_ECHO = 40;
const MAX_DEPTH = 8;
/** Far more than any DTO has, so that what is cut off could not have been among the errors that are shown. */
const MAX_NAMES = 100;

type Noun = 'field' | 'parameter';
type Values = Record<string, unknown>;

const VALIDATED = new Map<Type<object>, LRUCache<string, object>>();

/** For a small body whose same bytes come again and again: equal requests share one frozen DTO. */
export function ValidatedOnce(Dto: Type<object>): void {
  const memoMethod = (bytes: string): object => Object.freeze(readBody(Dto, Buffer.from(bytes, 'latin1')));
  VALIDATED.set(
    Dto,
    new LRUCache({ memoMethod, maxSize: 50_000, sizeCalculation: (_, { length }) => length + 1 }),
  );
}

/** Turns a body or a query into its DTO. The body is parsed here, so that authentication comes before shape. */
export class InputPipe implements PipeTransform {
  transform(input: unknown, { type, metatype }: ArgumentMetadata): unknown {
    const Dto = metatype as Type<object>;
    if (type !== 'body') return type === 'query' ? readQuery(Dto, input as object) : input;
    const bytes = input as Buffer | undefined;
    return VALIDATED.get(Dto)?.memo(bytes?.toString('latin1') ?? '') ?? readBody(Dto, bytes);
  }
}

function readBody(Dto: Type<object>, bytes: Buffer | undefined): object {
  return toDto(Dto, readJsonBody(bytes), 'field');
}

/** An empty parameter is an absent one. */
export function readQuery(Dto: Type<object>, query: object): object {
  const given = Object.entries(query).filter(([, value]) => String(value).trim() !== '');
  const repeated = given.find(([name, value]) => Array.isArray(value) && fieldsOf(Dto).has(name));
  if (repeated) throw InvalidRequest.of(repeated[0], 'is given more than once');
  return toDto(Dto, Object.fromEntries(given), 'parameter');
}

function toDto(Dto: Type<object>, given: object, noun: Noun): object {
  const dto = plainToInstance(Dto, pruned(given, MAX_DEPTH));
  const errors = errorsIn(dto as Values, given as Values, noun);
  if (errors.length > 0) throw new InvalidRequest(errors.slice(0, MAX_ERRORS));
  for (const [name, { isNullable }] of fieldsOf(Dto))
    if (isNullable && (given as Values)[name] === null) (dto as Values)[name] = null;
  return dto;
}

/** A `null` field is an absent one. class-transformer would recurse to any depth, take quadratic time over many names, and trust a `constructor`. */
function pruned(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth === 0) return [];
  if (Array.isArray(value)) return value.map((item) => pruned(item, depth - 1));

  // What even an empty object has, such as `constructor` and `__proto__`, is never copied.
  const copy: Values = {};
  for (const [name, inner] of Object.entries(value).slice(0, MAX_NAMES))
    if (inner !== null && !(name in copy)) copy[name] = pruned(inner, depth - 1);
  return copy;
}

/** Those of a nested object, if it has any. Otherwise unknown names, and then each field in its order. */
function errorsIn(dto: Values, given: Values, noun: Noun): FieldError[] {
  const fields = fieldsOf(dto.constructor as Type<object>);
  const errors: FieldError[] = [];
  for (const name of Object.keys(given)) {
    if (!fields.has(name)) errors.push(unknown(name, noun, [...fields.keys()]));
    const { isNested, isList } = fields.get(name) ?? {};
    const inner =
      isNested && isList === Array.isArray(dto[name]) ? errorsWithin(dto[name], given[name], noun) : [];
    if (inner.length > 0) return inner.map(({ field, message }) => ({ field: `${name}.${field}`, message }));
  }

  const failures = validateSync(dto, { forbidUnknownValues: false });
  for (const [field, { expected }] of fields) {
    const failure = failures.find(({ property }) => property === field);
    if (!failure) continue;

    const [message = `${field} is not valid`] = expected
      ? [`${field} must be ${expected}`]
      : Object.values(failure.constraints ?? {});
    errors.push({
      field,
      message: `${dto[field] === undefined ? message.replace('must be', 'is required:') : message}.`,
    });
  }
  return errors;
}

/** Of a nested object, or of the first in a list that has any. */
function errorsWithin(nested: unknown, given: unknown, noun: Noun): FieldError[] {
  if (!Array.isArray(nested))
    return isObject(nested) ? errorsIn(nested as Values, given as Values, noun) : [];
  for (const [index, item] of nested.entries()) {
    const errors = isObject(item) ? errorsWithin(item, (given as unknown[])[index], noun) : [];
    if (errors.length > 0)
      return errors.map(({ field, message }) => ({ field: `${index}.${field}`, message }));
  }
  return [];
}

/** The name is the client's own text, and the sentence may be printed on a terminal. */
function unknown(name: string, noun: Noun, known: string[]): FieldError {
  const field = name.slice(0, MAX_ECHO).replace(/\p{C}/gu, '\uFFFD');
  const advice = known.length > 0 ? `Use: ${known.join(', ')}.` : 'There are none.';
  return { field, message: `"${field}" is not a ${noun} here. ${advice}` };
}
