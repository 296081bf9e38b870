import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { readHeader } from '#audit';
import type { Backup } from '#contract';
import { syncPath } from '#database';
import type { KeptWebhook } from '#webhooks';

export const BACKUP_SETTINGS = Symbol('BackupSettings');

export interface BackupSettings {
  readonly databaseUrl?: string;
  readonly dataDirectory: string;
  readonly backupDirectory: string;
  /** With 0, none are made. */
  readonly backupsKept: number;
  readonly signer?: { readonly secret: string };
}

/** A backup is an export whose header has this as `backup`. */
export interface BackupSecrets {
  readonly madeAt: string;
  readonly signingKey?: string;
  readonly webhooks: readonly KeptWebhook[];
}

const NAME = /^fourfold-.*\.ndjson\.gz$/;

/** No backup's name, so that half of one is never listed. */
const PARTIAL = 'backup.partial';

/** Nothing, if the file is no backup. */
export async function readSecrets(file: string): Promise<BackupSecrets | undefined> {
  return ((await readHeader(file)) as { backup?: BackupSecrets } | undefined)?.backup;
}

/** Newest first. It goes by their first lines, which a copy keeps, where it may not keep a file's time. */
export async function listBackups(folder: string): Promise<Backup[]> {
  const backups: Backup[] = [];
  for (const name of await readdir(folder).catch(orIfAbsent([]))) {
    const file = join(folder, name);
    // A new backup may take an old one away meanwhile.
    if (NAME.test(name)) backups.push(...(await describe(file).catch(orIfAbsent([]))));
  }
  return backups.sort((a, b) => b.madeAt.localeCompare(a.madeAt));
}

/** It is on the disk, and whole, before it has its name. */
export async function writeBackup(
  folder: string,
  madeAt: string,
  text: AsyncIterable<string>,
): Promise<Backup> {
  const [partial, file] = [
    join(folder, PARTIAL),
    join(folder, `fourfold-${madeAt.replaceAll(':', '-')}.ndjson.gz`),
  ];
  await makeFolder(folder);
  await rm(partial, { force: true });
  try {
    await pipeline(text, createGzip(), createWriteStream(partial, { mode: 0o600, flush: true }));
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
  // Or a power cut could keep the deletion of an old backup, and lose the name of the new.
  syncPath(folder);
  return (await describe(file))[0] as Backup;
}

/** Not its parent, which may be on a disk that has been unplugged. */
export async function makeFolder(folder: string): Promise<void> {
  if (!existsSync(folder))
    await mkdir(folder, { mode: 0o700 }).catch((error: unknown) => {
      if (!existsSync(folder)) throw error;
    });
}

export function orIfAbsent<Value>(value: Value): (error: unknown) => Value {
  return (error) => {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return value;
    throw error;
  };
}

async function describe(file: string): Promise<Backup[]> {
  const header = await readHeader(file);
  const madeAt = (header as { backup?: BackupSecrets } | undefined)?.backup?.madeAt;
  return header && madeAt ? [{ file, madeAt, head: header.head, bytes: (await stat(file)).size }] : [];
}
