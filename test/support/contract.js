import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** OpenAPI 3.0 lets `nullable` stand beside a reference, and lets objects have more fields. Here they may not. */
function strictly(_, schema) {
  if (schema?.nullable && schema.allOf) return { anyOf: [{ type: 'null' }, ...schema.allOf] };
  // A variant of an event speaks of two of its fields. The event's own schema allows no others than it lists.
  if (Object.keys(schema?.properties ?? {}).join() === 'type,data') return schema;
  return schema?.properties ? { ...schema, additionalProperties: false } : schema;
}

export const OPENAPI_FILE = fileURLToPath(new URL('../../docs/openapi.json', import.meta.url));

/** A `fetch` that fails the test on any reply which this OpenAPI document does not describe. It asserts, since each `expect` takes a stack trace. */
function fetchWithinContract(text) {
  const document = JSON.parse(text, strictly);
  // Few of the schemas are used often enough to repay optimising.
  const ajv = addFormats(new Ajv({ strict: false, inlineRefs: false, code: { optimize: false } }));
  ajv.addSchema({ components: document.components }, 'api');
  const routes = Object.entries(document.paths).map(([path, methods]) => ({
    pattern: new RegExp(`^${path.replace(/{\w+}/g, '[^/]+')}$`),
    methods,
  }));

  return async (input, init = {}, through = fetch) => {
    const response = await through(input, init);
    const { pathname } = new URL(input);
    const route = routes.find(({ pattern }) => pattern.test(pathname));
    const operation = route?.methods[(init.method ?? 'GET').toLowerCase()];
    if (!operation) return response;

    const described = operation.responses[response.status];
    const [type] = (response.headers.get('content-type') ?? '').split(';');
    const reply = `The ${response.status} from ${pathname}`;
    assert(described, `${reply} is not described.`);
    const content = { ...(described.content ?? { '': 'no body' }), ...described['x-content-on-request'] };
    assert(Object.hasOwn(content, type), `${reply} is not described as ${type}.`);
    assert.match(response.headers.get('x-request-id'), /^[0-9a-f]{8}-[0-9a-f]{4}-7/);

    if (/[/+]json$/.test(type)) {
      const body = await response.clone().json();
      const validate = ajv.getSchema(`api${described.content[type].schema.$ref}`);
      if (!validate(body)) assert.fail(`${reply} is not as described: ${JSON.stringify(validate.errors)}`);
      if (!response.ok)
        assert(described.description.includes(`\`${body.code}\``), `${reply} has no code ${body.code}.`);
    }
    return response;
  };
}

export const checkedFetch = fetchWithinContract(readFileSync(OPENAPI_FILE, 'utf8'));
