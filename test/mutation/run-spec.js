import { expect } from 'expect';
import fc from 'fast-check';
import * as circus from 'jest-circus';
import { load } from './load.js';

// Shrinking only explains a failure.
fc.configureGlobal({ seed: 4, endOnFailure: true });

const GLOBALS = { ...circus.default, expect };

/**
 * Runs a spec up to its first failure, and gives a result for each step. The first step is to load it, and has the file
 * for its id. The others are its tests. `begins` is told each id, and may return `false` to skip a test.
 */
export async function runSpec(spec, sourceOf, begins) {
  const results = [];
  let [tests, id, startedAt] = [0, spec, cpuMs()];

  function report(title, error) {
    const failure = error && { status: 1, failureMessage: String(error) };
    const timeSpentMs = cpuMs() - startedAt;
    results.push({ id, name: title, fileName: spec, timeSpentMs, status: 0, ...failure });
  }
  function onEvent({ name, test }) {
    if (name === 'test_start') {
      [id, startedAt] = [`${spec}#${++tests}`, cpuMs()];
      if (results.some(hasFailed) || begins(id) === false) test.mode = 'skip';
    }
    if (name === 'test_done') report(test.name, test.errors.flat()[0]);
  }

  circus.resetState();
  // Stryker keeps the time.
  circus.getState().testTimeout = 2 ** 30;
  try {
    begins(id);
    load(spec, sourceOf, { '@jest/globals': GLOBALS });
    report(`${spec} loads`);
  } catch (error) {
    report(`${spec} loads`, error);
    return results;
  }
  circus.addEventHandler(onEvent);
  await circus.run();
  circus.removeEventHandler(onEvent);
  return results;
}

export const hasFailed = (result) => 'failureMessage' in result;

/** Unlike the time of day, it does not depend on what else the machine is doing. */
export function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
