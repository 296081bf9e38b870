import { type Extension, PGlite } from '@electric-sql/pglite';
import fs from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { extract } from 'tar';
import { DamagedData } from '../damage.js';
import { PostgresLog } from './postgres-log.js';

/** The Postgres inside the pinned PGlite. Each minor version of PGlite has another, which cannot open this one. */
export const POSTGRES_MAJOR = '19';

/** Where PGlite mounts the directory in its own file system. */
const MOUNT = '/pglite/data';

/** The build makes it, since `initdb` takes most of a first start's time and memory. @public */
export const EMPTY_CLUSTER = fileURLToPath(new URL('empty-cluster.tgz', import.meta.url));

/** Postgres needs these, and a copy through git or object storage leaves out those that are empty. */
const FOLDERS = [
  ...[
    'pg_commit_ts',
    'pg_dynshmem',
    'pg_notify',
    'pg_replslot',
    'pg_serial',
    'pg_snapshots',
    'pg_stat',
    'pg_stat_tmp',
  ],
  ...['pg_subtrans', 'pg_tblspc', 'pg_twophase', 'pg_logical/mappings', 'pg_logical/snapshots'],
  ...['pg_multixact/members', 'pg_multixact/offsets', 'pg_wal/archive_status', 'pg_wal/summaries'],
];

interface EmscriptenModule {
  NODEFS: { stream_ops: { fsync(open: { path: string; nfd?: number }): number } };
}

/** Opens the cluster in `directory`, creating it if there is none, so that a commit reaches the disk. */
export async function openDurablePGlite(directory: string, log = new PostgresLog()): Promise<PGlite> {
  if (!fs.existsSync(directory)) await createCluster(directory);
  requireSameMajor(directory);
  requireFile(directory, 'postgresql.conf');
  // The directory has a lock of its own, and Postgres would not start on one that a full disk or a power cut left empty.
  fs.rmSync(join(directory, 'postmaster.pid'), { force: true });
  for (const folder of FOLDERS) fs.mkdirSync(join(directory, folder), { recursive: true, mode: 0o700 });

  const withFsyncOn = PGlite.defaultStartParams.filter((parameter) => parameter !== '-F');
  return PGlite.create(directory, {
    startParams: [...withFsyncOn, '-c', 'wal_sync_method=fsync', ...PostgresLog.START_PARAMS],
    extensions: { fsync: realFsync(directory) },
    onStderr: (line) => (log.read(line), false),
  }).catch((error: unknown) => Promise.reject(log.whyNoStart(error)));
}

/** Emscripten's file system ignores fsync. An extension can mend that before Postgres starts, so also for a recovery. */
function realFsync(directory: string): Extension {
  function install({ NODEFS }: EmscriptenModule): void {
    NODEFS.stream_ops.fsync = ({ path, nfd }) => {
      if (nfd === undefined) syncPath(join(directory, posix.relative(MOUNT, path)));
      else fs.fsyncSync(nfd);
      return 0;
    };
  }
  return {
    name: 'fsync',
    setup: (_pglite, options: { preRun: unknown[] }) =>
      Promise.resolve({ emscriptenOpts: { ...options, preRun: [...options.preRun, install] } }),
  };
}

/** Built aside and renamed, so that an interrupted first start leaves no half-made cluster. */
async function createCluster(directory: string): Promise<void> {
  const unfinished = `${directory}.new`;
  fs.rmSync(unfinished, { recursive: true, force: true });
  fs.mkdirSync(unfinished, { mode: 0o700 });
  if (fs.existsSync(EMPTY_CLUSTER))
    extract({ file: EMPTY_CLUSTER, cwd: unfinished, sync: true, strict: true, preserveOwner: false });
  else await (await PGlite.create(unfinished)).close();
  syncTree(unfinished);
  fs.renameSync(unfinished, directory);
  syncPath(dirname(directory));
}

function requireSameMajor(directory: string): void {
  const major = fs.readFileSync(requireFile(directory, 'PG_VERSION'), 'utf8').trim();
  if (!/^\d\d$/.test(major)) throw new DamagedData('PG_VERSION holds no version');
  if (major !== POSTGRES_MAJOR) {
    throw new Error(
      `it was written by Postgres ${major}, and this Fourfold embeds ${POSTGRES_MAJOR}. ` +
        'Run `fourfold export FILE` with the release that wrote it, and then `fourfold restore FILE` with this one',
    );
  }
}

/** Postgres does not log the lack of these. Not `existsSync`, which takes a lack of permission for one too. */
function requireFile(directory: string, name: string): string {
  const file = join(directory, name);
  if (!fs.statSync(file, { throwIfNoEntry: false })) throw new DamagedData(`${name} is missing`);
  return file;
}

function syncTree(directory: string): void {
  for (const name of fs.readdirSync(directory, { recursive: true, encoding: 'utf8' })) {
    syncPath(join(directory, name));
  }
  syncPath(directory);
}

export function syncPath(path: string): void {
  const isDirectory = fs.statSync(path).isDirectory();
  if (isDirectory && process.platform === 'win32') return;

  const descriptor = fs.openSync(path, isDirectory ? 'r' : 'r+');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
