import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from '#database';
import { CannotStart } from './cannot-start.js';
import { adminTokenFile, signingKeyFile } from './kept-secrets.js';
import type { Settings } from './settings.js';

/** An import that fails, or is killed, leaves an empty database in the lost one's place. This file says that it is no club. */
const AWAITS_IMPORT = 'awaits-import';

/** Why no new club may begin here. The secrets and the backups are made after the database, so a first start leaves none without it. */
export function lossOfDatabase(settings: Settings): string | undefined {
  const hasDatabase = settings.databaseUrl ?? existsSync(join(settings.dataDirectory, 'postgres'));
  return hasDatabase ? undefined : describeLoss(settings);
}

export function awaitImport({ dataDirectory }: Settings): void {
  try {
    mkdirSync(dataDirectory, { recursive: true, mode: 0o700 });
    writeFileSync(join(dataDirectory, AWAITS_IMPORT), '', { flush: true });
  } catch (cause) {
    throw new CannotStart(`Cannot use the database in ${dataDirectory}: ${(cause as Error).message}.`, {
      cause,
    });
  }
}

export function stopAwaitingImport({ dataDirectory, databaseUrl }: Settings): void {
  if (!databaseUrl) rmSync(join(dataDirectory, AWAITS_IMPORT), { force: true });
}

/** Events show an import that was stopped just after its commit. */
export async function requireAwaitedImport(database: Database, settings: Settings): Promise<void> {
  if (settings.databaseUrl || !existsSync(join(settings.dataDirectory, AWAITS_IMPORT))) return;

  const isEmpty = (await database.query<unknown[]>('SELECT FROM events LIMIT 1')).length === 0;
  const loss = isEmpty && describeLoss(settings);
  if (loss) throw new CannotStart(loss);
  stopAwaitingImport(settings);
}

function describeLoss({ dataDirectory, backupDirectory }: Settings): string | undefined {
  const backup = backupsIn(backupDirectory).at(-1);
  const left = backup ?? [signingKeyFile(dataDirectory), adminTokenFile(dataDirectory)].find(existsSync);
  if (!left) return undefined;

  const anew =
    backupDirectory === join(dataDirectory, 'backups')
      ? 'FOURFOLD_DATA_DIR to a new folder'
      : 'FOURFOLD_DATA_DIR and FOURFOLD_BACKUP_DIR to new folders';
  return (
    `The club's database is missing from ${dataDirectory}, though ${left} shows that there was one. ` +
    `Run \`fourfold restore\` to bring back the newest backup. To begin a new club instead, set ${anew}.`
  );
}

/** A folder that cannot be read is reported by the first backup. */
function backupsIn(directory: string): string[] {
  try {
    const names = readdirSync(directory).filter((name) => name.endsWith('.ndjson.gz'));
    return names.sort().map((name) => join(directory, name));
  } catch {
    return [];
  }
}
