const typescript = {
  jsc: {
    target: 'es2023',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true },
  },
};

// Fastify's packages require() these ES modules, which Jest on Node 20 can only do once they are transformed.
const requiredEsModules = ['cookie', 'content-disposition', 'path-to-regexp'].join('|');

export default {
  roots: ['libs', 'test'],
  testMatch: ['**/*.spec.ts'],
  testTimeout: 60_000,
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', typescript], '/node_modules/.*\\.js$': ['@swc/jest', {}] },
  transformIgnorePatterns: [`^(?!.*/node_modules/(${requiredEsModules})/).*/node_modules/`],
  testEnvironmentOptions: { customExportConditions: ['fourfold-source', 'node', 'node-addons'] },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  globalSetup: '<rootDir>/test/support/global-setup.js',
  globalTeardown: '<rootDir>/test/support/global-teardown.js',
  reporters: ['default', '<rootDir>/test/support/skip-reporter.js'],
  setupFiles: ['<rootDir>/test/support/seed.ts'],
};
