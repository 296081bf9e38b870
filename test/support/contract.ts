import { expect } from '@jest/globals';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { readFileSync } from 'node:fs';
import { fromRoot } from './processes.js';

/** OpenAPI 3.0 lets `nullable` stand beside a reference, and lets objects have more fields. Here they may not. */
function strictly(_, schema) {
  if (schema?.nullable && schema.allOf) return { anyOf: [{ type: 'null' }, ...schema.allOf] };
  // A variant of an event speaks of two of its fields. The event's own schema allows no others than it lists.
  if (Object.keys(schema?.properties ?? {}).join() === 'type,data') return schema;
  return schema?.properties ? { ...schema, additionalProperties: false } : schema;
}

export const OPENAPI_FILE = fromRoot('docs/openapi.json');

/** A `fetch` that fails the test on any reply which this OpenAPI document does not describe. */
function fetchWithinContract(text) {
  const document = JSON.parse(text, strictly);
  const ajv = addFormats(new Ajv({ strict: false })).addSchema({ components: document.components }, 'api');
  const routes = Object.entries(document.paths).map(([path, methods]) => ({
    pattern: new RegExp(`^${path.replace(/{\w+}/g, '[^/]+')}$`),
    methods,
  }));

  return async (input, init = {}, through = fetch) => {
    const response = await through(input, init);
    const route = routes.find(({ pattern }) => pattern.test(new URL(input).pathname));
    const operation = route?.methods[(init.method ?? 'GET').toLowerCase()];
    if (!operation) return response;

    const described = operation.responses[response.status];
    const [type] = (response.headers.get('content-type') ?? '').split(';');
    expect(Object.keys(operation.responses)).toContain(String(response.status));
    const content = { ...(described.content ?? { '': 'no body' }), ...described['x-content-on-request'] };
    expect(Object.keys(content)).toContain(type);
    expect(response.headers.get('x-request-id')).toMatch(/^[0-9a-f]{8}-[0-9a-f]{4}-7/);

    if (/[/+]json$/.test(type)) {
      const body = await response.clone().json();
      const validate = ajv.getSchema(`api${described.content[type].schema.$ref}`);
      expect(validate(body) ? [] : validate.errors).toEqual([]);
      if (!response.ok) expect(described.description).toContain(`\`${body.code}\``);
    }
    return response;
  };
}

export const checkedFetch = fetchWithinContract(readFileSync(OPENAPI_FILE, 'utf8'));
