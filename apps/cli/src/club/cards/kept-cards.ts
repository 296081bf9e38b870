import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, fileFailure } from '../../failure.js';
import { tokenFolder } from '../../token-store.js';
import type { Draft, Secrets } from './secrets.js';
import { syncFolder } from './sync-folder.js';

interface KeptCard {
  /** Names are not kept, since erasing a player does not reach this folder. */
  readonly nameHash: string;
  readonly secrets: Secrets;
}

export interface KeptBatch {
  readonly file: string;
  /** The file that standard output was, which the shell may yet empty. Without it, nobody has had these cards. */
  readonly printedTo?: string;
  readonly cards: readonly KeptCard[];
}

export function nameHash(key: string): string {
  return createHash('sha256').update(key).digest('base64url');
}

/** The secrets of cards that go to standard output. Each batch has a file, so that two runs never overwrite each other. */
export class KeptCards {
  readonly folder: string;

  constructor(env: NodeJS.ProcessEnv, url: string) {
    this.folder = join(tokenFolder(env, url), 'cards');
  }

  all(): KeptBatch[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    return names.filter((name) => name.endsWith('.json')).flatMap((name) => read(join(this.folder, name)));
  }

  keep(drafts: readonly Draft[], printedTo?: string): void {
    const cards = drafts.map(({ key, secrets }) => ({ nameHash: nameHash(key), secrets }));
    this.write({ file: join(this.folder, `${randomUUID()}.json`), printedTo, cards });
  }

  drop(drafts: readonly Draft[], batches = this.all()): void {
    const tokens = new Set(drafts.map(({ secrets }) => secrets.token));
    for (const batch of batches) {
      const cards = batch.cards.filter(({ secrets }) => !tokens.has(secrets.token));
      if (cards.length < batch.cards.length) this.write({ ...batch, cards });
    }
  }

  private write({ file, ...batch }: KeptBatch): void {
    const partial = `${file}.${process.pid}.partial`;
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      if (batch.cards.length === 0) rmSync(file, { force: true });
      else {
        writeFileSync(partial, JSON.stringify(batch), { mode: 0o600, flush: true });
        renameSync(partial, file);
      }
      syncFolder(this.folder);
    } catch (error) {
      if (existsSync(partial)) rmSync(partial);
      const { message } = fileFailure(`keep the cards' secrets in ${this.folder}`, error);
      throw new Failure(`${message} Give --out FILE, or set FOURFOLD_DATA_DIR to another folder.`);
    }
  }
}

function read(file: string): KeptBatch[] {
  try {
    return [{ ...(JSON.parse(readFileSync(file, 'utf8')) as Omit<KeptBatch, 'file'>), file }];
  } catch (error) {
    // Another run has delivered them.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    if (error instanceof SyntaxError) throw new Failure(`${file} is damaged. Move it out of that folder.`);
    throw fileFailure(`read ${file}`, error);
  }
}
