import { availableParallelism } from 'node:os';
import { SWC_OPTIONS } from './test/support/releases.js';

// Fastify's packages require() these ES modules, which Jest on Node 20 can only do once they are transformed.
const requiredEsModules = ['cookie', 'content-disposition', 'path-to-regexp'].join('|');

export default {
  roots: ['apps', 'libs', 'test/e2e'],
  testMatch: ['**/*.spec.ts'],
  maxWorkers: Math.min(4, availableParallelism()),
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
  setupFiles: ['<rootDir>/test/support/seed.ts'],
  coverageReporters: [['text', { skipFull: true }], 'text-summary', 'html'],
  collectCoverageFrom: ['{apps,libs}/*/src/**/*.ts', '!**/*.spec.ts', '!apps/web/**'],
  coverageThreshold: {
    './libs/rules/': { branches: 100 },
    './libs/games/src/domain/': { branches: 100 },
    // Jest's `global` would leave out the folders above, so the whole is named as a folder too.
    './': { lines: 90 },
  },
};
