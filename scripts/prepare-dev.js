// What `npm run dev` needs before Nest's watcher starts. It compiles nothing of the service, so a type error cannot stop it.

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { ensureInstalled } from './setup.js';

ensureInstalled();

// A use case whose source has been deleted would still be loaded from there.
rmSync('dist', { recursive: true, force: true });

// The compiler keeps the mode of a file that it finds, and `npx fourfold` needs this one.
mkdirSync('dist/apps/cli/src', { recursive: true });
writeFileSync('dist/apps/cli/src/main.js', '', { mode: 0o755 });

const { build } = await import('vite');
await build({ root: 'apps/web' });
