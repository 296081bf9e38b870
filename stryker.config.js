import { NODE_ARGS } from './jest.config.js';

// For `npx stryker run` too. The test runners inherit it.
process.env.TEST_SUITE = 'mutation';

export default {
  mutate: [
    'libs/rules/src/*.ts',
    'libs/rankings/src/{every-day,figures,game-counts,pairs,ranks,standing}.ts',
    'libs/{games/src/domain,tournaments/src/domain,proofs/src/merkle}/**/*.ts',
    '!**/{*.spec,*.module,*.d,index}.ts',
  ],
  testRunner: 'jest',
  testRunnerNodeArgs: NODE_ARGS,
  jest: { configFile: 'jest.config.js' },
  // Jest does not free the modules of an earlier run.
  maxTestRunnerReuse: 50,
  ignorePatterns: ['/apps', '/bench', '/coverage', '/dist', '/docs'],
  reporters: ['clear-text', 'progress', 'html', 'json'],
  clearTextReporter: { reportTests: false, logTests: false },
  htmlReporter: { fileName: 'coverage/mutation.html' },
  jsonReporter: { fileName: 'coverage/mutation.json' },
  tempDirName: 'coverage/stryker',
  thresholds: { high: 95, low: 95, break: 95 },
};
