import config from './jest.config.js';

export default { ...config, roots: ['test/slow'], testTimeout: 180_000 };
