export default {
  mutate: ['libs/{rules/src,games/src/domain,rankings/src}/*.ts', '!**/{*.spec,*.module,index}.ts'],
  testRunner: 'jest',
  testRunnerNodeArgs: ['--experimental-vm-modules', '--disable-warning=ExperimentalWarning'],
  jest: { configFile: 'jest.mutation.config.js', enableFindRelatedTests: false },
  // Jest does not free the modules of an earlier run.
  maxTestRunnerReuse: 50,
  ignorePatterns: ['/apps', '/bench', '/coverage', '/dist', '/docs'],
  reporters: ['clear-text', 'progress', 'html', 'json'],
  clearTextReporter: { reportTests: false, logTests: false },
  htmlReporter: { fileName: 'coverage/mutation.html' },
  jsonReporter: { fileName: 'coverage/mutation.json' },
  tempDirName: 'coverage/stryker',
  thresholds: { high: 95, low: 90, break: 90 },
};
