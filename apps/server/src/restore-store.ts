import {
  createReadStream,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CannotImport } from '#audit';
import { appendShutOuts, listBackups, readLastEvent, readSecrets, readShutOuts } from '#backups';
import { CannotOpenDatabase, lockDirectory, syncPath } from '#database';
import { CannotStart } from './cannot-start.js';
import { type Filled, type ImportListener, importStore } from './import-store.js';
import { signingKeyFile } from './kept-secrets.js';
import type { Settings } from './settings.js';

export interface Restored extends Filled {
  readonly file: string;
  /** `null` for an export that is no backup. */
  readonly madeAt: string | null;
  /** How far the log had got since, if that is known. */
  readonly later: { readonly events: number; readonly until: string } | null;
  readonly hasShutOutList: boolean;
  readonly hasSigningKey: boolean;
  /** Where the store that it replaced is now. */
  readonly setAside: string | null;
  /** Whether the read models got to the end. */
  readonly isProjected: boolean;
  /** Its signing key is not the one that was there, so it may be another club's. */
  readonly hasOtherKey: boolean;
}

/**
 * Builds a store from a backup, and only then puts it in the old one's place. So whenever it is cut off, the old store is
 * whole, and it can be run again. Throws `CannotStart` or `CannotImport`.
 */
export async function restoreStore(
  settings: Settings,
  named: string | undefined,
  onProgress: ImportListener['onProgress'],
): Promise<Restored> {
  const { databaseUrl, dataDirectory, backupDirectory } = settings;
  if (databaseUrl)
    throw new CannotStart(
      'Restore is for the embedded database, and DATABASE_URL is set. Use `fourfold import` on an empty database.',
    );
  const path = resolve(named ?? backupDirectory);
  const file = named === undefined || statSync(path).isDirectory() ? await newestIn(path) : path;
  const folders = [dataDirectory, backupDirectory, dirname(file)];
  const [secrets, shutOuts] = [await readSecrets(file), await readShutOuts(...folders)];

  const unlock = lock(dataDirectory);
  const staging = join(dataDirectory, 'restoring');
  try {
    rmSync(staging, { recursive: true, force: true });
    let filled = undefined as Filled | undefined;
    const isProjected = await importStore(
      { ...settings, dataDirectory: staging, backupDirectory: staging, backupsKept: 0 },
      { file: createReadStream(file), shutOuts, webhooks: secrets?.webhooks },
      { onProgress, onCommit: (outcome) => (filled = outcome) },
    );
    if (!filled) throw new CannotImport('The new store could not be written. Check the disk.');

    const later = await laterThan(filled, folders);
    const key = secrets?.signingKey;
    const hasOtherKey = key !== undefined && (keptKey(dataDirectory) ?? key) !== key;
    await keepShutOuts(dataDirectory, shutOuts);

    const setAside = putInPlace(staging, dataDirectory, key);
    return {
      ...filled,
      file,
      madeAt: secrets?.madeAt ?? null,
      later,
      hasShutOutList: shutOuts !== undefined,
      hasSigningKey: existsSync(signingKeyFile(dataDirectory)),
      setAside,
      isProjected,
      hasOtherKey,
    };
  } finally {
    rmSync(staging, { recursive: true, force: true });
    unlock();
  }
}

async function newestIn(folder: string): Promise<string> {
  const [newest, ...earlier] = await listBackups(folder);
  if (!newest)
    throw new CannotStart(
      `There is no backup in ${folder}. Name a copy of one, or an export: fourfold restore FILE`,
    );

  // As after an older one has been tried, and then been backed up itself.
  const longer = earlier.find(({ head }) => head.position > newest.head.position);
  if (longer)
    throw new CannotStart(
      `The newest backup, ${newest.file}, has ${newest.head.position} events, and the earlier ${longer.file} has ${longer.head.position}. Name the one that you mean: fourfold restore FILE`,
    );
  return newest.file;
}

async function laterThan({ head, events }: Filled, folders: string[]): Promise<Restored['later']> {
  const lasts = await Promise.all(folders.map(readLastEvent));
  const [last] = lasts.filter((each) => each !== undefined).sort((a, b) => b.seenAt.localeCompare(a.seenAt));
  const isSameLog = last?.hash === head.hash || last?.backups?.includes(head.hash);
  return last && isSameLog ? { events: last.position - events, until: last.seenAt } : null;
}

/** The list that came with the file may be the only one that has some of these. */
async function keepShutOuts(
  directory: string,
  shutOuts: Awaited<ReturnType<typeof readShutOuts>>,
): Promise<void> {
  const own = new Set((await readShutOuts(directory))?.map(({ hash }) => hash));
  const brought = shutOuts?.filter(({ hash }) => !own.has(hash)) ?? [];
  if (brought.length > 0) appendShutOuts(directory, brought);
}

function keptKey(directory: string): string | undefined {
  const file = signingKeyFile(directory);
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
}

function lock(directory: string): () => void {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  try {
    return lockDirectory(directory);
  } catch (cause) {
    if (!(cause instanceof CannotOpenDatabase)) throw cause;
    throw new CannotStart(`The data directory ${directory} is in use. Stop the server first.`, { cause });
  }
}

/** The database comes last: until it is there, no server starts. Returns where the old one went, if there was one. */
function putInPlace(staging: string, directory: string, signingKey: string | undefined): string | null {
  const aside = join(directory, `set-aside-${new Date().toISOString().replaceAll(':', '-')}`);
  const keyFile = signingKeyFile(directory);
  const hasKey = keptKey(directory) === signingKey;
  const replaced = ['postgres', ...(signingKey && !hasKey ? ['signing-key'] : [])];

  const old = replaced.filter((name) => existsSync(join(directory, name)));
  if (old.length > 0) mkdirSync(aside, { mode: 0o700 });
  for (const name of old) renameSync(join(directory, name), join(aside, name));

  if (signingKey && !hasKey) writeFileSync(keyFile, `${signingKey}\n`, { mode: 0o600, flush: true });
  renameSync(join(staging, 'postgres'), join(directory, 'postgres'));
  syncPath(directory);
  return old.length > 0 ? aside : null;
}
