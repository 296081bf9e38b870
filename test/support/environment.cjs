// CommonJS, because Stryker loads it with require().
const { TestEnvironment } = require('jest-environment-node');
const { runInContext, runInNewContext } = require('node:vm');

/** Fake timers replace these on the global object, so they must be looked up there. */
const FAKED = ['Date', 'Intl'];

const BUILT_INS = runInNewContext('Object.getOwnPropertyNames(globalThis)').filter(
  (name) => /^[A-Z]/.test(name) && !['NaN', 'Infinity', ...FAKED].includes(name),
);

/**
 * In Jest's sandbox each use of a global, such as `Math` or `Object`, goes through an interceptor and a proxy, which V8
 * cannot optimise. A variable of the same name in the sandbox's outermost scope is found first.
 */
module.exports = class extends TestEnvironment {
  constructor(...configuration) {
    super(...configuration);
    runInContext(`let { ${BUILT_INS.join(', ')} } = globalThis;`, this.context);
  }
};
