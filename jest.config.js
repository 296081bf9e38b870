import { availableParallelism } from 'node:os';
import { isInHistory, RELEASES } from './test/support/releases.js';

/** Jest loads ES modules only with these. */
export const NODE_ARGS = ['--experimental-vm-modules', '--disable-warning=ExperimentalWarning'];

const SWC_OPTIONS = {
  jsc: {
    target: 'es2023',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true },
  },
};

// Fastify's packages require() these ES modules, which Jest on Node 20 can only do once they are transformed.
const requiredEsModules = ['cookie', 'content-disposition', 'path-to-regexp'].join('|');

const CORES = Math.min(4, availableParallelism());

const IS_FULL = process.env.TEST_SIZE === 'full';

const shared = {
  testMatch: ['**/*.spec.ts'],
  // Without its data it has nothing to run, and in CI a skip fails.
  testPathIgnorePatterns: process.env.OUTSIDE_CLUB ? [] : ['outside-files.spec.ts'],
  // The extra worker fills the others' waits for clocks, for a disk and for a server.
  maxWorkers: CORES + 1,
  testTimeout: 60_000,
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', SWC_OPTIONS], '/node_modules/.*\\.js$': ['@swc/jest', {}] },
  transformIgnorePatterns: [`^(?!.*/node_modules/(${requiredEsModules})/).*/node_modules/`],
  testEnvironment: './test/support/environment.cjs',
  testEnvironmentOptions: { customExportConditions: ['fourfold-source', 'node', 'node-addons'] },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  globalSetup: '<rootDir>/test/support/global-setup.js',
  globalTeardown: '<rootDir>/test/support/global-teardown.js',
  reporters: ['default', '<rootDir>/test/support/skip-reporter.js'],
  setupFiles: ['<rootDir>/test/support/seed.ts', '<rootDir>/test/support/built-service.ts'],
  coverageReporters: [['text', { skipFull: true }], 'text-summary', 'html'],
  collectCoverageFrom: ['{apps,libs}/*/src/**/*.ts', '!**/*.spec.ts', '!apps/web/**'],
  coverageThreshold: {
    './libs/rules/': { branches: 100 },
    './libs/games/src/domain/': { branches: 100 },
    './libs/tournaments/src/domain/': { branches: 100 },
    // Jest's `global` would leave out the folders above, so the whole is named as a folder too.
    './': { lines: 90 },
  },
};

const SUITES = {
  // Coverage is measured at full size, and needs the admin's tests in the same run.
  main: () => ({ roots: ['apps', 'libs', 'test/e2e', 'test/mutation', ...(IS_FULL ? ['test/admin'] : [])] }),
  admin: () => ({ roots: ['test/admin'] }),
  slow: () => ({ roots: ['test/slow'], testTimeout: 180_000 }),
  browser: () => ({ roots: ['test/browser'], testTimeout: 120_000 }),

  // Each fails until a reader of docs/learn has made its change. None needs a database or a build.
  exercises: () => ({
    roots: ['test/exercises'],
    testEnvironment: 'node',
    globalSetup: undefined,
    globalTeardown: undefined,
  }),

  failover: () => ({
    roots: ['test/failover'],
    testTimeout: 400_000,
    globalSetup: undefined,
    globalTeardown: undefined,
  }),

  faults() {
    // These tests crash and copy clusters of their own, so they need Postgres' programs, and not just a server.
    process.env.TEST_DATABASE = 'local';

    const missing = RELEASES.find((commit) => !isInHistory(commit));
    if (missing) console.log(`This clone lacks commit ${missing}, so upgrades are not tested.`);
    return {
      roots: ['test/faults'],
      testPathIgnorePatterns: missing ? ['upgrade.spec.ts'] : [],
      // Each file keeps two nodes and a Postgres busy. With less than two cores to itself, it sees faults that it did not cause.
      maxWorkers: Math.ceil(CORES / 2),
    };
  },
};

export default { ...shared, ...SUITES[process.env.TEST_SUITE ?? 'main']() };
