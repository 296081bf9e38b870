import config from './jest.config.js';
import { FIRST_RELEASE, isInHistory } from './test/support/releases.js';

// These tests crash and copy clusters of their own, so they need Postgres' programs, and not just a server.
process.env.TEST_DATABASE = 'local';

const hasHistory = isInHistory(FIRST_RELEASE);
if (!hasHistory) console.log(`This clone lacks commit ${FIRST_RELEASE}, so upgrades from it are not tested.`);

export default {
  ...config,
  roots: ['test/faults'],
  testPathIgnorePatterns: hasHistory ? [] : ['upgrade.spec.ts'],
};
