import config from './jest.config.js';

export default { ...config, roots: ['test/mutation'], globalSetup: undefined, globalTeardown: undefined };
