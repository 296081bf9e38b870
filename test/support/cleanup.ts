import { afterAll } from '@jest/globals';

const steps = [];

/** Runs `step` when the test file ends, later steps first, unless the function returned has run it earlier. */
export function atEnd(step) {
  let result;
  const runOnce = () => (result ??= Promise.resolve(step()));
  steps.push(runOnce);
  return runOnce;
}

afterAll(async () => {
  for (const step of steps.toReversed()) await step();
});
