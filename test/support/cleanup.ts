import { afterAll, afterEach, beforeEach } from '@jest/globals';

const steps = [];

/** Runs `step` when the test file ends, later steps first, unless the function returned has run it earlier. */
export function atEnd(step) {
  let result;
  const runOnce = () => (result ??= Promise.resolve(step()));
  steps.push(runOnce);
  return runOnce;
}

async function runFrom(first) {
  for (const step of steps.splice(first).reverse()) await step();
}

afterAll(() => runFrom(0));

/** For tests that each start a service of their own, which would otherwise go on polling beside all the later ones. */
export function cleanUpAfterEachTest() {
  let first;
  beforeEach(() => void (first = steps.length));
  afterEach(() => runFrom(first));
}
