import {
  AnnotatedType,
  createFormatter,
  createParser,
  createProgram,
  DEFAULT_CONFIG,
  derefType,
  SchemaGenerator,
} from 'ts-json-schema-generator';

const CONFIG = {
  ...DEFAULT_CONFIG,
  path: 'libs/contract/src/{replies,events}.ts',
  tsconfig: 'tsconfig.json',
  skipTypeCheck: true,
  additionalProperties: true,
  encodeRefs: false,
  // `@open` on a union of words says that more may come, and `@unchecked` on an event that its data may be forged.
  extraTags: ['open', 'unchecked'],
};

const TYPE_AND_DATA = {
  type: { type: 'string', description: 'Ignore a type that you do not know.', example: 'DiscDropped' },
  data: { type: 'object', additionalProperties: true, example: { color: 'red', column: 4, row: 1 } },
};

const typeNameOf = ({ $ref }) => $ref.split('/').at(-1);
const referenceTo = (name) => ({ $ref: `#/components/schemas/${name}` });
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** JSON Schema for the contract's types. `WithData<Fields>` is read as its fields, marked `withData`. */
function readContract() {
  const program = createProgram(CONFIG);
  const parser = createParser(program, CONFIG, (chain) =>
    chain.addNodeParser({
      supportsNode: (node) => node.typeName?.text === 'WithData',
      createType: (node, context) =>
        new AnnotatedType(
          derefType(chain.createType(node.typeArguments[0], context)),
          { withData: true },
          false,
        ),
    }),
  );
  const generator = new SchemaGenerator(program, parser, createFormatter(CONFIG), CONFIG);
  return {
    ...generator.createSchema('Replies').definitions,
    ...generator.createSchema('GameEventData').definitions,
  };
}

/** For each type of event, and for all others, what it asks of an event's `type` and `data`. */
function variantsOf({ properties: known }) {
  const variant = (type, data) => ({
    type: 'object',
    properties: { type, data },
    required: ['type', 'data'],
  });
  const variants = Object.entries(known).map(([type, data]) => {
    // As in a result, a reason may gain values.
    if (data.properties?.reason) data.properties.reason.open = true;
    return [type, variant({ type: 'string', enum: [type] }, data)];
  });
  const other = variant({ type: 'string', not: { enum: Object.keys(known) } }, { type: 'object' });
  return {
    ...Object.fromEntries(variants),
    OtherEvent: other,
    AnyEvent: variant({ type: 'string' }, { type: 'object' }),
  };
}

/** The source of a module with an OpenAPI 3.0 schema for each object type that the contract's `Replies` reaches. */
export function generateReplySchemas() {
  const { Replies, GameEventData, ...types } = readContract();
  const variants = variantsOf(GameEventData);
  const names = new Map(Object.entries(Replies.properties).map(([name, type]) => [typeNameOf(type), name]));
  const nameOf = (type) => names.get(type) ?? type;

  /** OpenAPI 3.0 has no null type and no `const`, and ignores what stands beside a reference. */
  function convert({ $ref, anyOf, const: only, open, withData, unchecked, ...schema }) {
    if ($ref) {
      const type = typeNameOf({ $ref });
      if (!types[type].properties) return convert({ ...types[type], open, ...schema });
      const reference = referenceTo(nameOf(type));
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
    if (withData) {
      Object.assign(schema.properties, TYPE_AND_DATA);
      schema.required = [...schema.required, ...Object.keys(TYPE_AND_DATA)];
      const choices = [...Object.keys(GameEventData.properties), unchecked ? 'AnyEvent' : 'OtherEvent'];
      schema[unchecked ? 'anyOf' : 'oneOf'] = choices.map(referenceTo);
    }
    return schema;
  }

  const lines = Object.entries({ ...types, ...variants })
    .filter(([, { properties }]) => properties)
    .map(([type, schema]) => `  ${nameOf(type)}: ${JSON.stringify(convert(schema))},`);
  return `// Generated from the types in libs/contract by test/e2e/openapi.spec.ts. Do not edit.

export const REPLY_SCHEMAS: Record<string, object> = {
${lines.toSorted().join('\n')}
};
`;
}
