import { jest } from '@jest/globals';

/** All that tests import and that loads Nest or TypeORM. They must come from one place, since classes are Nest's tokens. */
const SERVICE = ['#server', '#database', '#event-store', '#games', '@nestjs/cqrs', '@nestjs/testing'];

/** It compiles the schema of each reply that it sees. */
const CONTRACT = './contract.js';

// Nothing is faked: Jest is handed the real module, as Node has loaded it. See environment.cjs.
if (globalThis.importOnce)
  for (const name of [...SERVICE, CONTRACT])
    jest.unstable_mockModule(name, () => globalThis.importOnce(name));
