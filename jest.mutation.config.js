import config from './jest.config.js';

export default {
  ...config,
  roots: ['test/mutation'],
  globalSetup: undefined,
  globalTeardown: undefined,
  // All that the ranking's logic takes from there. The library's index would load Nest again for each mutant.
  moduleNameMapper: {
    '^#http$': '<rootDir>/libs/http/src/input/invalid-request.ts',
    ...config.moduleNameMapper,
  },
};
