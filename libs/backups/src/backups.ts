import { Inject, Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Exporter, StoreDamaged } from '#audit';
import type { Backup, Readiness } from '#contract';
import { shared, LogReader } from '#event-store';
import { Endpoints } from '#webhooks';
import {
  BACKUP_SETTINGS,
  type BackupSecrets,
  type BackupSettings,
  listBackups,
  writeBackup,
} from './backup-folder.js';
import { ShutOutRecorder } from './shut-out/recorder.js';

/** A move may have to wait for one chunk, in the database and again in this thread. */
const LINES_A_CHUNK = 200;

class BackupFailed extends Error {
  readonly code = 'backup-failed';
}

class BackupsOff extends Error {
  readonly code = 'not-found';
  override readonly message =
    'This server makes no backups: it is on Postgres, or FOURFOLD_BACKUPS_KEPT is 0. `fourfold export` works on any.';
}

/** Makes the backups of the embedded database, and deletes the oldest. */
@Injectable()
export class Backups implements OnModuleDestroy {
  /** The newest of this log, as of the last look. */
  newest?: Backup;
  private lastFailure?: string;
  private readonly stopping = new AbortController();
  private underWay?: Promise<unknown>;
  /** One at a time. Whoever asks meanwhile gets the next, which has all that they had seen. */
  private readonly makeShared = shared(() => {
    const making = this.makeAndPrune();
    this.underWay = making.catch(() => undefined);
    return making;
  });

  constructor(
    private readonly exporter: Exporter,
    private readonly endpoints: Endpoints,
    private readonly log: LogReader,
    private readonly shutOuts: ShutOutRecorder,
    @Inject(BACKUP_SETTINGS) private readonly settings: BackupSettings,
  ) {}

  /** `null` while backups are off. */
  get folder(): string | null {
    return this.settings.backupsKept > 0 ? this.settings.backupDirectory : null;
  }

  get failure(): string | undefined {
    return this.lastFailure ?? this.shutOuts.failure;
  }

  get state(): Readiness['backups'] {
    return this.folder === null ? 'off' : this.failure ? 'failing' : 'ok';
  }

  /** Newest first. */
  async all(): Promise<Backup[]> {
    return this.folder === null ? [] : listBackups(this.folder);
  }

  /** Those whose events the log still begins with. Any other is of another club, or has events that this store has lost. */
  async ofThisLog(): Promise<Backup[]> {
    const own: Backup[] = [];
    for (const backup of await this.all())
      if (!(await this.log.headSince(backup.head)).isLost) own.push(backup);
    [this.newest] = own;
    this.shutOuts.backups = own.map(({ head }) => head.hash);
    return own;
  }

  /** Throws `BackupFailed`. */
  make(): Promise<Backup> {
    return this.folder === null ? Promise.reject(new BackupsOff()) : this.makeShared();
  }

  /** Nobody is served meanwhile. It deletes none, so that a migration which fails at each start cannot push out older ones. */
  async makeBeforeMigrating(): Promise<void> {
    const { position } = await this.log.head();
    const isKept = (await this.ofThisLog()).some(({ head }) => head.position === position);
    if (position === 0 || isKept) return;
    await this.write({ isOfEarlierRelease: true }).catch((cause: unknown) => {
      const { message } = cause as Error;
      const remedy = cause instanceof StoreDamaged ? 'Run `fourfold restore`' : 'Mend that';
      throw new BackupFailed(
        `it must be backed up before this release migrates it, and that failed: ${message.replace(/\.$/, '')}. ${remedy}, or set FOURFOLD_BACKUPS_KEPT=0 to go on without a backup`,
        { cause },
      );
    });
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.underWay;
  }

  private async makeAndPrune(): Promise<Backup> {
    try {
      const backup = await this.write({ isOfEarlierRelease: false });
      // By their events and not their times, which a wrong clock may have given.
      const others = (await this.ofThisLog()).filter(({ file }) => file !== backup.file);
      others.sort((a, b) => b.head.position - a.head.position);
      for (const { file } of others.slice(this.settings.backupsKept - 1)) await rm(file, { force: true });
      [this.newest, this.lastFailure] = [backup, undefined];
      return backup;
    } catch (cause) {
      this.lastFailure = `No backup could be made. ${reasonOf(cause)}`;
      if (!this.stopping.signal.aborted) new Logger(Backups.name).error(this.lastFailure);
      throw new BackupFailed(this.lastFailure, { cause });
    }
  }

  private write({ isOfEarlierRelease }: { isOfEarlierRelease: boolean }): Promise<Backup> {
    const madeAt = new Date().toISOString();
    const describe = async (): Promise<{ backup: BackupSecrets }> => ({
      backup: {
        madeAt,
        signingKey: this.settings.signer?.secret,
        webhooks: await this.endpoints.forBackup(),
      },
    });
    const text = this.exporter.export({ isOfEarlierRelease, describe, linesAChunk: LINES_A_CHUNK });
    return writeBackup(
      this.settings.backupDirectory,
      madeAt,
      isOfEarlierRelease ? text : this.halfTheTime(text),
    );
  }

  /** It rests for as long as each chunk took, which leaves the node to the players. */
  private async *halfTheTime(chunks: AsyncIterable<string>): AsyncGenerator<string> {
    let startedAt = performance.now();
    for await (const chunk of chunks) {
      yield chunk;
      await sleep(Math.min(performance.now() - startedAt, 100));
      if (this.stopping.signal.aborted) throw new Error('The server is stopping');
      startedAt = performance.now();
    }
  }
}

function reasonOf(error: unknown): string {
  const { message } = error as Error;
  return error instanceof StoreDamaged
    ? `The store is damaged: ${message} The earlier backups are intact: stop the server, and run \`fourfold restore\`.`
    : `${message}.`;
}
