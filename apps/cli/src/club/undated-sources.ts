import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import type { Entry, SheetGame } from '#sheets';
import type { Shell } from '../shell.js';
import { dataDirectory } from '../this-machine.js';

const KEY_LENGTH = 16;

/**
 * The names of the files from which this machine has recorded games with no date. Nothing else tells a second run from
 * next week's file, if that has all of last week's results again. It is only more evidence, so it may be lost.
 */
export class UndatedSources {
  private readonly path: string;
  /** With no folder or extension, since a file may be moved or saved in another form. Standard input has none. */
  private readonly source: string | undefined;

  constructor(file: string, sheet: string | undefined, { env }: Shell) {
    this.path = join(dataDirectory(env), 'tokens', 'undated-games');
    this.source = file === '-' ? undefined : JSON.stringify([parse(file).name, sheet]);
  }

  fromOtherFiles(entries: readonly Entry[]): SheetGame[] {
    if (!this.source || entries.length === 0) return [];
    const { here, anywhere } = this.read();
    return entries.flatMap((entry) =>
      anywhere.has(keyOf(entry)) && !here.has(keyOf(entry)) ? entry.game : [],
    );
  }

  fromThisFile(entries: readonly Entry[]): SheetGame[] {
    if (!this.source || entries.length === 0) return [];
    const { here } = this.read();
    return entries.flatMap((entry) => (here.has(keyOf(entry)) ? entry.game : []));
  }

  remember(entries: readonly Entry[]): void {
    if (!this.source || entries.length === 0) return;
    const { here } = this.read();
    const lines = entries.map(keyOf).flatMap((key) => (here.has(key) ? [] : `${key}${this.source}\n`));
    try {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      appendFileSync(this.path, lines.join(''), { mode: 0o600 });
    } catch {
      // A machine that can keep nothing can still record.
    }
  }

  private read(): { here: Set<string>; anywhere: Set<string> } {
    const [here, anywhere] = [new Set<string>(), new Set<string>()];
    for (const line of this.text().split('\n')) {
      anywhere.add(line.slice(0, KEY_LENGTH));
      if (line.slice(KEY_LENGTH) === this.source) here.add(line.slice(0, KEY_LENGTH));
    }
    return { here, anywhere };
  }

  private text(): string {
    try {
      return readFileSync(this.path, 'utf8');
    } catch {
      return '';
    }
  }
}

function keyOf({ reference }: Entry): string {
  return reference.slice(0, KEY_LENGTH);
}
