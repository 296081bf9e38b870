import type { Type } from '@nestjs/common';
import { Field } from './fields.js';
import { toDto } from './input.pipe.js';
import { InvalidRequest } from './invalid-request.js';

/** A field that is a DTO of its own. */
export function ObjectField(
  Dto: Type<object>,
  options: { description: string; example: object },
): PropertyDecorator {
  return (prototype, name) => {
    function forgive(input: unknown): unknown {
      if (typeof input !== 'object' || Array.isArray(input)) return input;
      try {
        return toDto(Dto, Object.entries(input as object), 'field');
      } catch (error) {
        const { errors } = error as InvalidRequest;
        throw new InvalidRequest(
          errors.map(({ field, message }) => ({ field: `${String(name)}.${field}`, message })),
        );
      }
    }
    const expected = `an object like ${JSON.stringify(options.example)}`;
    Field({ forgive, fits: (value) => value instanceof Dto, expected, schema: { type: Dto } }, options)(
      prototype,
      name,
    );
  };
}
