import { transformSync } from '@swc/core';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { compileFunction } from 'node:vm';

const SWC_OPTIONS = {
  jsc: { target: 'es2023', parser: { syntax: 'typescript' } },
  module: { type: 'commonjs' },
};

/** All that pure logic takes from these. Their indexes would load Nest. */
const NARROWED = {
  '#http': 'libs/http/src/input/invalid-request.ts',
  '#event-store': 'libs/event-store/src/turns.ts',
};

const requirePackage = createRequire(import.meta.url);
const compiled = new Map();
const kept = new Map();

const libraryOf = (file) => /^libs.([\w-]+)/.exec(file)?.[1];

/**
 * Evaluates a spec, its helpers and its library afresh, so that no mutant leaves anything behind. Other libraries and
 * packages stay loaded. `sourceOf` says where a file is read from, and `packages` stand in for installed ones.
 */
export function load(spec, sourceOf, packages) {
  const fresh = new Map();

  function evaluate(file) {
    const modules = [undefined, libraryOf(spec)].includes(libraryOf(file)) ? fresh : kept;
    if (!modules.has(file)) {
      modules.set(file, {});
      const require = (name) =>
        /^[.#]/.test(name) ? evaluate(resolve(name, file)) : (packages[name] ?? requirePackage(name));
      compile(sourceOf(file))(modules.get(file), require, file, dirname(file));
    }
    return modules.get(file);
  }
  evaluate(spec);
}

function resolve(name, importer) {
  if (name.startsWith('#')) return join(NARROWED[name] ?? `libs/${name.slice(1)}/src/index.ts`);
  const file = join(dirname(importer), name);
  return existsSync(file) ? file : file.replace(/\.js$/, '.ts');
}

function compile(filename) {
  if (!compiled.has(filename)) {
    const { code } = transformSync(readFileSync(filename, 'utf8'), SWC_OPTIONS);
    const parameters = ['exports', 'require', '__filename', '__dirname'];
    compiled.set(filename, compileFunction(code, parameters, { filename }));
  }
  return compiled.get(filename);
}
