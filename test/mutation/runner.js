// A test runner for Stryker, on Jest's own `describe`, `it` and `expect`. Stryker's runner for Jest starts all of Jest
// for each mutant, which takes far longer than the tests do, and it runs every spec for a mutant that any meets in loading.

import { join, relative } from 'node:path';
import { allSpecs, judges } from './parts.js';
import { cpuMs, hasFailed, runSpec } from './run-spec.js';

/** What the instrumented code reads and writes. */
const stryker = (globalThis.__stryker__ ??= {});

/** The runner works in Stryker's copy of the project, where instrumented code is many times slower than the original. */
const instrumentedIf = (isNeeded) => (file) =>
  isNeeded(file) || file.endsWith('.spec.ts') ? file : join(process.env.MUTATED_PROJECT, file);

/** Stryker's time-out is by the clock, and only a last resort: it is so many times the CPU time that a mutant may take. */
const BUSY = 4;

const specOf = (id) => id.split('#')[0];
const timeOf = (results) => results.reduce((sum, { timeSpentMs }) => sum + timeSpentMs, 0);

async function dryRun({ files }) {
  const runs = [];
  for (const spec of allSpecs()) {
    if (!files.some((file) => judges(spec, relative('.', file)))) continue;
    const sourceOf = instrumentedIf((file) => judges(spec, file));
    runs.push(await runSpec(spec, sourceOf, (id) => void (stryker.currentTestId = id)));
  }

  // Stryker gives a mutant's tests in this order, and a mutant that is met in loading is given all of the spec's time.
  const tests = runs
    .sort((a, b) => timeOf(a) - timeOf(b))
    .flatMap((results) => results.with(0, { ...results[0], timeSpentMs: timeOf(results) }));
  const perTest = Object.fromEntries(tests.map(({ id }) => [id, stryker.mutantCoverage?.perTest[id] ?? {}]));
  return { status: 'complete', tests, mutantCoverage: { static: {}, perTest } };
}

/** The mutant throws once it has run more often than `hitLimit`. That ends an endless loop, and spares the process. */
function limit(hits, ms) {
  const deadline = cpuMs() + ms;
  let most = hits;
  const get = () => (stryker.hitCount % 64 === 0 && cpuMs() > deadline ? (most = 0) : most);
  Object.defineProperty(stryker, 'hitLimit', { get, configurable: true });
}

async function mutantRun({ activeMutant, sandboxFileName, testFilter, hitLimit, timeout }) {
  Object.assign(stryker, { activeMutant: activeMutant.id, currentTestId: undefined, hitCount: 0 });
  limit(hitLimit, timeout / BUSY);
  const sourceOf = instrumentedIf((file) => file === relative('.', sandboxFileName));
  const covering = new Set(testFilter);

  let nrOfTests = 0;
  for (const spec of new Set(testFilter.map(specOf))) {
    const results = await runSpec(spec, sourceOf, (id) => covering.has(spec) || covering.has(id));
    const failed = results.find(hasFailed);
    nrOfTests += results.length;
    if (stryker.hitCount > stryker.hitLimit) return { status: 'timeout', reason: 'Hit limit reached' };
    if (failed)
      return { status: 'killed', killedBy: [failed.id], failureMessage: failed.failureMessage, nrOfTests };
  }
  return { status: 'survived', nrOfTests };
}

const factory = () => ({ capabilities: () => ({ reloadEnvironment: true }), dryRun, mutantRun });

export const strykerPlugins = [{ kind: 'TestRunner', name: 'specs', factory }];
