import { describe, expect, it } from '@jest/globals';
import { readFileSync, writeFileSync } from 'node:fs';
import { OPENAPI_FILE } from '../support/contract.js';
import { fromRoot } from '../support/processes.js';
import { generateReplySchemas } from '../support/reply-schemas.js';
import { generateRequestTypes } from '../support/request-types.js';

function expectFile(path, text) {
  if (process.env.UPDATE_OPENAPI) writeFileSync(path, text);
  expect(readFileSync(path, 'utf8')).toBe(text);
}

describe('What is generated is up to date. After a change that is meant, run this with UPDATE_OPENAPI=1', () => {
  it('the schemas of replies, from the contract', () => {
    expectFile(fromRoot('apps/server/src/reply-schemas.generated.ts'), generateReplySchemas());
  });

  it('the OpenAPI document, from the service', async () => {
    // Not before now, as it loads those schemas.
    const { startService } = await import('../support/service.js');
    const { body: served } = await (await startService()).request('GET /openapi.json');

    expectFile(OPENAPI_FILE, `${JSON.stringify(served, null, 2)}\n`);
  });

  it('the types of requests, from that document', () => {
    const document = JSON.parse(readFileSync(OPENAPI_FILE, 'utf8'));

    expectFile(fromRoot('libs/contract/src/requests.generated.ts'), generateRequestTypes(document));
  });
});
