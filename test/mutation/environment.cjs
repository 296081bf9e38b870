const Environment = require('../support/environment.cjs');

/** One failure kills a mutant, and Jest's own `bail` stops only between files. */
module.exports = class extends Environment {
  #hasFailed = false;

  handleTestEvent({ name, test }) {
    if (name === 'test_fn_failure') this.#hasFailed = true;
    if (name === 'test_start' && this.#hasFailed) test.mode = 'skip';
  }
};
