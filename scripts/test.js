import { spawnSync } from 'node:child_process';
import { NODE_ARGS } from '../jest.config.js';
import { ensureBuilt, ensureInstalled } from './setup.js';

const [suite, ...args] = process.argv.slice(2);
const runner =
  suite === 'mutation'
    ? ['node_modules/@stryker-mutator/core/bin/stryker.js', 'run']
    : [...NODE_ARGS, 'node_modules/jest/bin/jest.js'];

// A build would replace the code of the service that the reader of the chapters has running.
if (suite === 'exercises') ensureInstalled();
else ensureBuilt({ dev: true });

const { status } = spawnSync(process.execPath, [...runner, ...args], {
  env: { ...process.env, TEST_SUITE: suite },
  stdio: 'inherit',
});
process.exitCode = status ?? 1;
