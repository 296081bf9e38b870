import { afterAll } from '@jest/globals';

const steps = [];

/** Runs `step` when the test file ends. Later steps run first. */
export function atEnd(step) {
  steps.push(step);
}

// Jest runs a file's own afterAll hooks in the order of their declaration, inner blocks first.
afterAll(async () => {
  for (const step of steps.toReversed()) await step();
});
