import config from './jest.config.js';

export default { ...config, roots: ['test/browser'], testTimeout: 120_000 };
