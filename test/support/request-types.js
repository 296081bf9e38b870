/** The client chooses these itself. */
const FORMATS = ['format', 'dialect'];

function typeOf({ allOf, $ref = allOf?.[0].$ref, enum: words, type, items, properties, required = [] }) {
  if ($ref) return `${$ref.endsWith('Request') ? 'Requests' : 'Replies'}['${$ref.split('/').at(-1)}']`;
  if (words) return words.map((word) => `'${word}'`).join(' | ');
  if (items) return `readonly (${typeOf(items)})[]`;
  if (!properties) return type === 'integer' ? 'number' : type;

  const fields = Object.entries(properties).map(
    ([name, schema]) =>
      `${name}${required.includes(name) ? '' : '?'}: ${typeOf(schema)}${schema.nullable ? ' | null' : ''}`,
  );
  return `{ ${fields.join('; ')} }`;
}

function queryOf({ parameters }) {
  const query = parameters.filter(({ name, in: place }) => place === 'query' && !FORMATS.includes(name));
  return {
    properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
    required: query.filter(({ required }) => required).map(({ name }) => name),
  };
}

/** The source of a module with the type of each body and each query in an OpenAPI document. */
export function generateRequestTypes({ paths, components }) {
  const bodies = Object.entries(components.schemas).filter(([name]) => name.endsWith('Request'));
  const queries = Object.values(paths)
    .flatMap(Object.values)
    .map((operation) => [operation.operationId, queryOf(operation)]);
  const lines = [...bodies, ...queries]
    .filter(([, { properties }]) => Object.keys(properties).length > 0)
    .map(([name, schema]) => `  ${name}: ${typeOf(schema)};`);

  return `// Generated from the request DTOs by test/e2e/openapi.spec.ts. Do not edit.

import type { Replies } from './replies.js';

/** Each body by the name of its schema, and each query by the name of its route's handler. */
export interface Requests {
${lines.toSorted().join('\n')}
}
`;
}
