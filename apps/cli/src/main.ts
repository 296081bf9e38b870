#!/usr/bin/env node
import { isatty } from 'node:tty';
import { setFlagsFromString } from 'node:v8';
import { run } from './program.js';

// On a machine with memory to spare, V8 lets garbage reach three times the live heap before it collects.
setFlagsFromString('--heap-growing-percent=100');

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // As in `fourfold ranking | head`: whoever was reading has seen enough.
    if (error.code === 'EPIPE') process.exit();
    // The terminal has been closed, and the command still has to tidy up.
    if (error.code !== 'EIO') throw error;
  });
}

process.exitCode = await run(process.argv.slice(2), process);

// Node aborts at exit if it cannot put back the settings of a terminal that has gone.
if (process.stdout.isTTY && !isatty(process.stdout.fd))
  process.removeAllListeners('SIGHUP').kill(process.pid, 'SIGHUP');
