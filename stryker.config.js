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
  // The runner allows a quarter of this in CPU time: 1.5 seconds more than a mutant's tests took, instrumented.
  timeoutMS: 6000,
  timeoutFactor: 4,
  disableTypeChecks: false,
  ignorePatterns: ['/apps', '/bench', '/coverage', '/dist', '/docs'],
  reporters: ['clear-text', 'progress', 'html', 'json'],
  clearTextReporter: { reportTests: false, logTests: false },
  htmlReporter: { fileName: 'coverage/mutation.html' },
  jsonReporter: { fileName: 'coverage/mutation.json' },
  tempDirName: 'coverage/stryker',
  thresholds: { high: 95, low: 95, break: 95 },
};
