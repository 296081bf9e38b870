import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join, resolve } from 'node:path';
import { COMPUTER_LEVELS } from '#contract';
import { EXIT, Failure, fileFailure } from '../failure.js';
import { counted, print, type Shell } from '../shell.js';
import { CONNECTX_HOST } from './connectx-host.js';
import { helperModules } from './helper-modules.js';

export const PROGRAMS_HELP = `
A program is one of these:
  mine.py            a Kaggle ConnectX agent, named after its file
  submissions/       each .py file in a folder, but for helper modules
  "NAME=COMMAND"     anything that reads a line of JSON and prints a column
  computer:LEVEL     ${COMPUTER_LEVELS.join(', ')}`;

export interface Program {
  /** No two of a list have the same. */
  readonly name: string;
  readonly kind: 'agent' | 'command' | 'computer';
  /** The executable, and its arguments. */
  readonly argv: readonly string[];
}

/** A program as it was written: a file, a command line, or a level. */
interface Written {
  readonly name: string;
  readonly kind: Program['kind'];
  readonly source: string;
}

const PYTHON_FILE = /\.py$/i;

/** `wrap` is put before the command of each, but for Fourfold's own. */
export function readPrograms(written: readonly string[], wrap: string | undefined, shell: Shell): Program[] {
  const all = written.flatMap((text) => (isFolder(text) ? inFolder(text, wrap, shell) : one(text)));
  const python = all.some(({ kind }) => kind === 'agent') ? pythonFor(shell.env, wrap) : '';
  const names = new Set<string>();

  return all.map(({ name: given, kind, source }) => {
    const wanted = given.replace(/\s+/g, ' ');
    let name = wanted;
    for (let copy = 2; names.has(name.toLowerCase()); copy++) name = `${wanted} (${copy})`;
    names.add(name.toLowerCase());

    // It needs the compiled file, also when this module runs from source in a test.
    if (kind === 'computer')
      return {
        name,
        kind,
        argv: [process.execPath, createRequire(import.meta.url).resolve('#computer-program'), source],
      };
    const argv =
      kind === 'agent' ? [python, '-B', '-c', CONNECTX_HOST, resolve(source)] : ['sh', '-c', source];
    return { name, kind, argv: wrap ? ['sh', '-c', `${wrap} "$@"`, 'sh', ...argv] : argv };
  });
}

function one(text: string): Written {
  const whole = agentOrComputer(text.trim());
  if (whole) return whole;

  const [, name = '', command = ''] = /^([^=]*)=(.*)$/s.exec(text)?.map((part) => part.trim()) ?? [];
  if (name && command) return { ...(agentOrComputer(command) ?? { kind: 'command', source: command }), name };
  const cause =
    PYTHON_FILE.test(text) || /[/\\]$/.test(text) ? `There is no ${text}.` : `${text} is no program.`;
  throw new Failure(cause + PROGRAMS_HELP, EXIT.wrongUsage);
}

function agentOrComputer(text: string): Written | undefined {
  const [, level] = /^computer:\s*(.*)$/i.exec(text.toLowerCase()) ?? [];
  if (level !== undefined && !COMPUTER_LEVELS.some((known) => known === level))
    throw new Failure(`The computer's level must be one of: ${COMPUTER_LEVELS.join(', ')}.`, EXIT.wrongUsage);
  if (level) return { name: `computer:${level}`, kind: 'computer', source: level };
  return PYTHON_FILE.test(text) && statOf(text)?.isFile() ? agentIn(text) : undefined;
}

function agentIn(file: string): Written {
  return { name: basename(file).replace(PYTHON_FILE, '').normalize(), kind: 'agent', source: file };
}

function inFolder(folder: string, wrap: string | undefined, shell: Shell): Written[] {
  // An archive from a Mac has a hidden twin of each file.
  const entries = listOf(folder).filter((name) => !/^(\.|__init__\.py$|__pycache__$|__MACOSX$)/.test(name));
  const files = entries.filter((name) => PYTHON_FILE.test(name) && !isFolder(join(folder, name)));
  if (files.length === 0)
    throw new Failure(`${folder} has no .py file. Folders inside it are not searched.`, EXIT.wrongUsage);

  const helpers = helperModules(new Map(files.map((name) => [name, sourceOf(join(folder, name))])));
  const agents = files.filter((name) => !helpers.includes(name));
  const others = entries.filter((name) => !files.includes(name));
  reportNotRun(others, 'they are not .py files', shell);
  reportNotRun(helpers, 'other files import them and they seem to be no agents', shell);
  if (!wrap)
    print(
      shell.stderr,
      `Running ${counted(agents.length, 'program')} from ${folder} with your rights: they can read and change your files. --wrap puts each in a sandbox.`,
    );
  return agents.map((name) => agentIn(join(folder, name)));
}

function reportNotRun(names: readonly string[], reason: string, shell: Shell): void {
  if (names.length === 0) return;
  const list = names.slice(0, 10).join(', ') + (names.length > 10 ? ' and others' : '');
  print(shell.stderr, `Not run, since ${reason}: ${list}.`);
}

/** A file that cannot be read is that program's fault, and must not stop the contest. */
function sourceOf(file: string): string {
  try {
    return statSync(file).isFile() ? readFileSync(file, 'utf8').trimStart() : '';
  } catch {
    return '';
  }
}

/** The interpreter itself, since a launcher such as pyenv's takes longer than Python to start. A sandbox may have its own. */
function pythonFor(env: NodeJS.ProcessEnv, wrap: string | undefined): string {
  const python = env.FOURFOLD_PYTHON?.trim() || 'python3';
  if (wrap) return python;
  try {
    const options = { env, encoding: 'utf8', stdio: 'pipe' } as const;
    return execFileSync(python, ['-c', 'import sys; print(sys.executable)'], options).trim();
  } catch {
    throw new Failure(
      `A ConnectX agent needs Python 3, and ${python} does not run. Install it, or set FOURFOLD_PYTHON.`,
    );
  }
}

function listOf(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    throw fileFailure(`read ${folder}`, error);
  }
}

function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() === true;
}

/** A command line can be anything, such as too long for a path. */
function statOf(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
