import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryDirectory } from './directories.js';

/** A folder with these files. */
export function submissions(files) {
  const folder = temporaryDirectory();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** An agent whose function has these lines. */
export const agent = (...lines) =>
  ['def agent(obs, config):', ...lines.map((line) => `    ${line}`), ''].join('\n');

export const LEFTMOST = 'return obs.board.index(0)';

/** Each number gives another way to play, and always the same. */
export const deterministic = (number) =>
  agent(
    'free = [c for c in range(config.columns) if obs.board[c] == 0]',
    `return free[hash((${number}, *obs.board)) % len(free)]`,
  );

/** The ids of the processes that have this text in their command line. */
export function processesWith(text) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(text);
    } catch {
      return false;
    }
  });
}
