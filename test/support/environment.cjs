// CommonJS, because Stryker loads it with require().
const { TestEnvironment } = require('jest-environment-node');
const { readFileSync } = require('node:fs');
const { dirname, join, relative } = require('node:path');
const { runInContext, runInNewContext } = require('node:vm');

/** Fake timers replace these on the global object, so they must be looked up there. */
const FAKED = ['Date', 'Intl'];

const BUILT_INS = runInNewContext('Object.getOwnPropertyNames(globalThis)').filter(
  (name) => /^[A-Z]/.test(name) && !['NaN', 'Infinity', ...FAKED].includes(name),
);

/**
 * Jest loads Nest, TypeORM and the service afresh for each file, which takes longer than most files' tests. So the tests that
 * use the service from outside share the built one. Coverage can only be measured on source that Jest has loaded.
 */
function usesBuiltService({ globalConfig, projectConfig }, { testPath }) {
  const isFromOutside = /^test.(e2e|admin|slow|browser|faults)/.test(
    relative(projectConfig.rootDir, testPath),
  );
  return isFromOutside && !globalConfig.collectCoverage && !projectConfig.testEnvironmentOptions.fromSource;
}

const PGLITE = join(dirname(require.resolve('@electric-sql/pglite')), 'pglite.wasm');

module.exports = class extends TestEnvironment {
  /** While a process holds a module, V8 gives its code to each thread that loads the same bytes, and compiles nothing again. */
  static embeddedDatabase = new WebAssembly.Module(readFileSync(PGLITE));

  constructor(configuration, context) {
    super(configuration, context);
    // In the sandbox each use of a global, such as `Math` or `Object`, goes through an interceptor and a proxy, which V8
    // cannot optimise. A variable of the same name in the sandbox's outermost scope is found first.
    runInContext(`let { ${BUILT_INS.join(', ')} } = globalThis;`, this.context);
    if (usesBuiltService(configuration, context)) this.global.importOnce = (name) => import(name);
  }
};
