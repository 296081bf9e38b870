import { expect, it } from '@jest/globals';
import { canonicalJson } from '../canonical-json.js';
import { hashedFields, hashedText } from './chain.js';

it('hashes the canonical JSON of an event, without its place in the log', () => {
  const event = {
    position: 7,
    stream: 'game-1',
    version: 3,
    type: 'DiscDropped',
    schemaVersion: 2,
    data: { row: 0, note: 'a "quoted" é', column: [1, null] },
    at: '2026-01-02T03:04:05.678Z',
    actor: 'admin',
    requestId: null,
    keyHash: 'ab',
    fingerprint: 'cd',
    hash: 'ef',
  };

  expect(hashedText(event)).toBe(canonicalJson(hashedFields(event)));
});
