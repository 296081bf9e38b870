import { expect } from '@jest/globals';
import { EventEmitter } from 'node:events';
import { PassThrough } from 'node:stream';
import { run } from '../../apps/cli/src/program.js';
import { eventually } from './eventually.js';

/** Runs `fourfold` inside the test's process, with pipes for its streams, which may claim to be a terminal. */
export function command(args, env, kind = {}) {
  const shell = Object.assign(new EventEmitter(), {
    env,
    stdin: Object.assign(new PassThrough(), kind),
    stdout: Object.assign(new PassThrough(), kind),
    stderr: new PassThrough(),
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) shell[stream].on('data', (text) => (output[stream] += text));

  const ended = run(args, shell).then((code) => ({ code, ...output }));
  return {
    ended,
    type: (...lines) => shell.stdin.write(lines.map((line) => `${line}\n`).join('')),
    press: (keys) => shell.stdin.write(keys),
    /** Gives it all of its input, and waits for its end. */
    pipe: (input) => (shell.stdin.end(input), ended),
    signal: (name) => (shell.emit(name), ended),
    prints: (pattern) =>
      eventually(() => (expect(output.stdout).toMatch(pattern), pattern.exec(output.stdout))),
  };
}
