import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { atEnd } from './cleanup.js';
import { temporaryDirectory } from './directories.js';

export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Runs a program with a home of its own, and none of this machine's Fourfold settings. */
export function runProgram(program, args, environment = {}) {
  const child = spawn(program, args, {
    env: { PATH: process.env.PATH, HOME: temporaryDirectory(), ...environment },
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));

  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  const kill = (signal) => (child.kill(signal), ended);
  atEnd(() => kill('SIGKILL'));

  /** Resolves with the match, once the standard output has one. */
  async function prints(pattern) {
    let hasEnded = false;
    while (!pattern.test(output.stdout)) {
      if (hasEnded)
        throw new Error(`It ended without printing ${pattern}:\n${output.stdout}${output.stderr}`);
      hasEnded = await Promise.race([once(child.stdout, 'data').then(() => false), ended]);
    }
    return pattern.exec(output.stdout);
  }
  return { stdin: child.stdin, output, ended, kill, prints };
}

export function fourfold(args, environment, program = fromRoot('dist/apps/cli/src/main.js')) {
  return runProgram(process.execPath, [program, ...args], environment);
}

export async function serve(environment, { program } = {}) {
  const node = fourfold(['serve'], environment, program);
  const [, url] = await node.prints(/serving at (\S+)\n[^]*every route/);
  return { ...node, url };
}
