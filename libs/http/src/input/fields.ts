import { ApiProperty } from '@nestjs/swagger';
import { isBoolean, isIn, isInt, isString } from 'class-validator';
import { readTime } from './read-time.js';

// Each decorator here says three things of a DTO's field: how to forgive it, what then fits, and how to document it.

export type Forgive = (input: unknown) => unknown;

interface FieldOptions {
  readonly description: string;
  readonly required?: boolean;
  readonly default?: unknown;
  readonly example?: unknown;
}

interface FieldKind {
  readonly forgive: Forgive;
  readonly fits: (value: unknown) => boolean;
  /** Completes "x must be ...". */
  readonly expected: string;
  readonly schema: object;
}

export interface FieldRule extends Omit<FieldKind, 'schema'> {
  readonly required: boolean;
}

/** By DTO class. class-validator's own registry is searched afresh for each request, so only its checks are used. */
const FIELDS = new Map<unknown, ReadonlyMap<string, FieldRule>>([[null, new Map()]]);

/** The fields that a DTO class declares or inherits. */
export function fieldsOf(dto: unknown): ReadonlyMap<string, FieldRule> {
  return FIELDS.get(dto) ?? fieldsOf(Object.getPrototypeOf(dto));
}

export function Field(
  { forgive, fits, expected, schema }: FieldKind,
  { required = false, ...options }: FieldOptions,
): PropertyDecorator {
  return (prototype, name) => {
    const dto = prototype.constructor;
    FIELDS.set(dto, new Map(fieldsOf(dto)).set(String(name), { forgive, fits, expected, required }));
    ApiProperty({ ...schema, ...options, required })(prototype, name);
  };
}

/** Applies `read` to text, and leaves anything else to be refused. */
export function ifText(read: (text: string) => unknown): Forgive {
  return (input) => (typeof input === 'string' ? read(input) : input);
}

export const asWord = ifText((text) => text.trim().toLowerCase());

export function IntegerField(
  options: FieldOptions & { minimum?: number; maximum?: number },
): PropertyDecorator {
  const { minimum = -Infinity, maximum = Infinity } = options;
  const lower = minimum === -Infinity ? '' : ` from ${minimum}`;
  const upper = maximum === Infinity ? '' : ` to ${maximum}`;
  return Field(
    {
      forgive: ifText((text) => (/^\s*[+-]?\d+(\.0+)?\s*$/.test(text) ? Number(text) : text)),
      fits: (value) => isInt(value) && Number(value) >= minimum && Number(value) <= maximum,
      expected: `a whole number${lower}${upper}`,
      schema: { type: 'integer' },
    },
    options,
  );
}

export function BooleanField(options: FieldOptions): PropertyDecorator {
  const words = new Map<unknown, boolean>([
    ['true', true],
    ['false', false],
  ]);
  const forgive: Forgive = (input) => words.get(asWord(input)) ?? input;
  return Field({ forgive, fits: isBoolean, expected: 'true or false', schema: { type: 'boolean' } }, options);
}

export function ChoiceField(choices: readonly string[], options: FieldOptions): PropertyDecorator {
  return Field(
    {
      forgive: asWord,
      fits: (value) => isIn(value, choices),
      expected: `one of: ${choices.join(', ')}`,
      schema: { type: 'string', enum: choices },
    },
    options,
  );
}

export function PlayerField(options: FieldOptions): PropertyDecorator {
  return Field(
    {
      forgive: ifText((text) => text.trim()),
      fits: (value) => isString(value) && value !== '',
      expected: 'the id or the name of a player',
      schema: { type: 'string' },
    },
    options,
  );
}

export function TimeField(options: FieldOptions): PropertyDecorator {
  return Field(
    {
      forgive: ifText((text) => readTime(text) ?? false),
      fits: isString,
      expected: 'a date (2026-03-31), an ISO time (2026-03-31T18:00:00Z) or epoch milliseconds',
      schema: { type: 'string' },
    },
    { ...options, description: `${options.description} A date, an ISO 8601 time or epoch milliseconds.` },
  );
}
