import { expect, it } from '@jest/globals';
import { readFileSync, writeFileSync } from 'node:fs';
import { OPENAPI_FILE } from '../support/contract.js';
import { startService } from '../support/service.js';

it('serves the committed OpenAPI document. After a change that is meant, run this with UPDATE_OPENAPI=1', async () => {
  const { body: served } = await (await startService()).request('GET /openapi.json');

  if (process.env.UPDATE_OPENAPI) writeFileSync(OPENAPI_FILE, `${JSON.stringify(served, null, 2)}\n`);

  expect(served).toEqual(JSON.parse(readFileSync(OPENAPI_FILE, 'utf8')));
});
