// What `npm run dev` needs before Nest's watcher starts. It compiles nothing of the service, so a type error cannot stop it.

import { rmSync } from 'node:fs';
import { ensureInstalled } from './setup.js';

ensureInstalled();

// A use case whose source has been deleted would still be loaded from there.
rmSync('dist', { recursive: true, force: true });

const { build } = await import('vite');
await build({ root: 'apps/web' });
