import { PARTS } from './test/mutation/parts.js';

// The test runners inherit it.
process.env.MUTATED_PROJECT = import.meta.dirname;

export default {
  mutate: [
    ...Object.entries(PARTS).map(([folder, files]) => `${folder}/${files}.ts`),
    '!**/{*.spec,*.module,*.d,index}.ts',
  ],
  plugins: ['./test/mutation/runner.js'],
  testRunner: 'specs',
  disableTypeChecks: false,
  ignorePatterns: ['/apps', '/bench', '/coverage', '/dist', '/docs'],
  reporters: ['clear-text', 'progress', 'html', 'json'],
  clearTextReporter: { reportTests: false, logTests: false },
  htmlReporter: { fileName: 'coverage/mutation.html' },
  jsonReporter: { fileName: 'coverage/mutation.json' },
  tempDirName: 'coverage/stryker',
  thresholds: { high: 95, low: 95, break: 95 },
};
