/** Names each skipped test. In CI a skip fails the run. */
export default class SkipReporter {
  #skipped = [];

  constructor({ testNamePattern }) {
    this.isFiltered = Boolean(testNamePattern);
  }

  onRunComplete(_contexts, { testResults }) {
    if (this.isFiltered) return;
    this.#skipped = testResults
      .flatMap((file) => file.testResults)
      .filter(({ status }) => status !== 'passed' && status !== 'failed');

    for (const { fullName } of this.#skipped) console.log(`Skipped: ${fullName}`);
    if (this.getLastError()) console.log(this.getLastError().message);
  }

  getLastError() {
    return process.env.CI && this.#skipped.length > 0 ? new Error('CI may not skip a test.') : undefined;
  }
}
