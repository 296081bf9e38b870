import { applyDecorators, type Type } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import {
  getMetadataStorage,
  IS_BOOLEAN,
  IS_IN,
  IS_INT,
  IS_OPTIONAL,
  MAX,
  MIN,
  ValidateBy,
  ValidationTypes,
} from 'class-validator';
import { asBoolean, asInteger, asWord, Normalise } from './normalise.js';

/** What follows from a field's class-validator decorators, so that a DTO need not say it again. */
interface Field {
  readonly isRequired: boolean;
  readonly isNested: boolean;
  readonly isList: boolean;
  readonly isNullable: boolean;
  /** Completes "x must be ...", in place of the decorators' own messages. */
  readonly expected?: string;
}

type Kind = Pick<Field, 'expected'> & { normalise?: (text: string) => unknown; schema?: object };

const FIELDS = new Map<Type<object>, ReadonlyMap<string, Field>>();

/** The fields of a DTO, inherited ones first. The first call completes their `@Transform` and `@ApiProperty`. */
export function fieldsOf(Dto: Type<object>): ReadonlyMap<string, Field> {
  const known = FIELDS.get(Dto);
  if (known) return known;

  const prototype = Dto.prototype as object;
  const decorators = getMetadataStorage().getTargetValidationMetadatas(Dto, '', false, false);
  const fields = new Map<string, Field>();
  for (const [name, initial] of Object.entries(new Dto()) as [string, unknown][]) {
    const own = decorators.filter(({ propertyName }) => propertyName === name);
    if (own.length === 0) throw new Error(`${Dto.name}.${name} has no class-validator decorator.`);

    const rules = new Map(
      own.map((rule) => [rule.name ?? rule.type, rule.constraints as unknown[] | undefined]),
    );
    const { expected, normalise, schema } = kindOf(rules);
    const isRequired = initial === undefined && !rules.has(IS_OPTIONAL);
    const isNested = rules.has(ValidationTypes.NESTED_VALIDATION);

    if (isNested) fieldsOf(Reflect.getMetadata('design:type', prototype, name) as Type<object>);
    if (normalise) Normalise(normalise)(prototype, name);
    ApiProperty({ ...schema, required: isRequired, default: initial })(prototype, name);
    fields.set(name, {
      isRequired,
      isNested,
      isList: rules.has('isList'),
      isNullable: rules.has('isNullable'),
      expected,
    });
  }
  FIELDS.set(Dto, fields);
  return fields;
}

/** For a change, in which `null` takes a setting away. Anywhere else, a `null` field is an absent one. */
export function IsNullable(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ nullable: true }),
    ValidateBy({ name: 'isNullable', validator: { validate: () => true } }),
  );
}

function kindOf(rules: ReadonlyMap<string, unknown[] | undefined>): Kind {
  if (rules.has(IS_INT)) {
    const [minimum, maximum] = [MIN, MAX].map((bound) => rules.get(bound)?.[0] as number | undefined);
    const range =
      (minimum === undefined ? '' : ` from ${minimum}`) + (maximum === undefined ? '' : ` to ${maximum}`);
    return {
      expected: `a whole number${range}`,
      normalise: asInteger,
      schema: { type: 'integer', minimum, maximum },
    };
  }
  if (rules.has(IS_IN)) {
    const words = rules.get(IS_IN)?.[0] as string[];
    return {
      expected: `one of: ${words.join(', ')}`,
      normalise: asWord,
      schema: { type: 'string', enum: words },
    };
  }
  return rules.has(IS_BOOLEAN)
    ? { expected: 'true or false', normalise: asBoolean, schema: { type: 'boolean' } }
    : {};
}
