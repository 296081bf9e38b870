/**
 * The files that another file imports, and that show no sign of being agents. They are only read, since a student's code must
 * not run outside its sandbox. In doubt a file is an agent, as a missing entry is worse than one too many.
 */
export function helperModules(sources: ReadonlyMap<string, string>): string[] {
  const imported = new Set(
    [...sources].flatMap(([file, source]) => importsOf(source).filter((other) => other !== file)),
  );
  return [...sources].flatMap(([file, source]) =>
    imported.has(file) && !seemsAnAgent(source) ? [file] : [],
  );
}

function importsOf(source: string): string[] {
  return [...source.matchAll(/^[ \t]*(?:from +(\w+)|import +([\w., ]+))/gm)]
    .flatMap(([, one, several = '']) => one ?? several.split(','))
    .map((module) => `${module.trim().replace(/\W.*/, '')}.py`);
}

/** It defines something called an agent, or its last function takes an observation. */
function seemsAnAgent(source: string): boolean {
  const firstParameter = [...source.matchAll(/^def +\w+\(\s*(\w*)/gm)].at(-1)?.[1] ?? '';
  return (
    /^(def +\w*agent|\w*agent\w* *=|from .* import .*agent)/im.test(source) ||
    /^o(bs|$)/i.test(firstParameter)
  );
}
