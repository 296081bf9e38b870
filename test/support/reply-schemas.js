import { createGenerator } from 'ts-json-schema-generator';

const CONFIG = {
  path: 'libs/contract/src/replies.ts',
  tsconfig: 'tsconfig.json',
  skipTypeCheck: true,
  additionalProperties: true,
  encodeRefs: false,
  // `@open` on a union of words says that more may come.
  extraTags: ['open'],
};

const typeNameOf = ({ $ref }) => $ref.split('/').at(-1);
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** The source of a module with an OpenAPI 3.0 schema for each object type that the contract's `Replies` reaches. */
export function generateReplySchemas() {
  const { Replies, ...types } = createGenerator(CONFIG).createSchema('Replies').definitions;
  const names = new Map(Object.entries(Replies.properties).map(([name, type]) => [typeNameOf(type), name]));
  const nameOf = (type) => names.get(type) ?? type;

  /** OpenAPI 3.0 has no null type and no `const`, and ignores what stands beside a reference. */
  function convert({ $ref, anyOf, const: only, open, ...schema }) {
    if ($ref) {
      const type = typeNameOf({ $ref });
      if (!types[type].properties) return convert({ ...types[type], open, ...schema });
      const reference = { $ref: `#/components/schemas/${nameOf(type)}` };
      if (Object.keys(schema).length === 0) return reference;
      return { type: 'object', allOf: [reference], ...schema };
    }
    if (anyOf || Array.isArray(schema.type)) {
      const choices = anyOf ?? schema.type.map((type) => ({ type }));
      const [value, ...others] = choices.filter(({ type }) => type !== 'null');
      if (others.length > 0)
        throw new Error(`A union must be of words, or with null: ${JSON.stringify(choices)}`);
      return convert({ ...schema, ...value, open, nullable: true });
    }

    if (only) schema.enum = [only];
    if (schema.enum && schema.nullable) schema.enum = [...new Set([...schema.enum, null])];
    if (open) {
      schema.description = `${schema.description ?? ''} May gain values: ${schema.enum.join(', ')}.`.trim();
      delete schema.enum;
    }
    if (schema.items) schema.items = convert(schema.items);
    if (schema.properties) schema.properties = mapValues(schema.properties, convert);
    else if (schema.type === 'object') schema.additionalProperties = true;
    return schema;
  }

  const lines = Object.entries(types)
    .filter(([, { properties }]) => properties)
    .map(([type, schema]) => `  ${nameOf(type)}: ${JSON.stringify(convert(schema))},`);
  return `// Generated from the types in libs/contract by test/e2e/openapi.spec.ts. Do not edit.

export const REPLY_SCHEMAS: Record<string, object> = {
${lines.toSorted().join('\n')}
};
`;
}
