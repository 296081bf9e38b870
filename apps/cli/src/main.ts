#!/usr/bin/env node
import { run } from './program.js';

// As in `fourfold ranking | head`: whoever was reading has seen enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

process.exitCode = await run(process.argv.slice(2), process);
