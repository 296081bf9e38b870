import {
  Inject,
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Batch,
  type Checkpoint,
  EMPTY_HEAD,
  Feed,
  type Head,
  LogReader,
  LogWriter,
  type Subscriber,
  Subscription,
} from '#event-store';
import { BACKUP_SETTINGS, type BackupSettings, makeFolder } from '../backup-folder.js';
import {
  appendShutOuts,
  isShutOut,
  readLastEvent,
  readShutOuts,
  SHUT_OUT_FILE,
  SHUT_OUT_TYPES,
  type ShutOut,
  writeLastEvent,
} from './list-files.js';

/**
 * Keeps the list where it outlives the database, twice. The one in the data directory is written before the command is
 * answered. The one beside the backups, whose disk may be away, follows the log from a checkpoint in a file there.
 */
@Injectable()
export class ShutOutRecorder implements Subscriber, OnApplicationBootstrap, OnModuleDestroy {
  readonly name = 'The list beside the backups';
  readonly reads = { types: SHUT_OUT_TYPES };
  /** Why its last write failed, if that did. */
  failure?: string;
  /** Those of this log, by their heads' hashes. */
  backups: readonly string[] = [];
  private readonly subscription: Subscription;
  private readonly folder: string;
  private position = 0;
  /** A head at or after the position. It stands in for the hash there. */
  private seen?: Head;
  /** The hashes in the list. Reading it again for each new entry, such as a sign-in by a link, would take ever longer. */
  private listed?: Set<string>;

  constructor(
    private readonly feed: Feed,
    private readonly log: LogReader,
    private readonly writer: LogWriter,
    @Inject(BACKUP_SETTINGS) private readonly settings: BackupSettings,
  ) {
    this.subscription = new Subscription(feed, this);
    this.folder = settings.backupDirectory;
  }

  gatherMs(): number {
    return 1000;
  }

  onApplicationBootstrap(): void {
    if (!this.settings.databaseUrl)
      this.writer.onCommit(({ events }) => this.listAtOnce(events.filter(isShutOut)));
    if (this.settings.backupsKept === 0) return;
    this.feed.onEvents((events) => {
      if (events.some(({ type }) => SHUT_OUT_TYPES.includes(type))) this.subscription.wake();
    });
    this.subscription.start();
  }

  async onModuleDestroy(): Promise<void> {
    if (this.settings.backupsKept > 0) await this.subscription.finish();
  }

  /** With no list, or one that has followed another log, it reads this log from its start. */
  async readCheckpoint(): Promise<Checkpoint> {
    if (!existsSync(join(this.folder, SHUT_OUT_FILE))) [this.position, this.seen] = [0, EMPTY_HEAD];
    if (!this.seen) {
      this.seen = (await readLastEvent(this.folder)) ?? EMPTY_HEAD;
      this.position = this.seen.position;
    }
    const { head, isLost } = await this.log.headSince(this.seen);
    if (isLost) [this.position, this.seen] = [0, EMPTY_HEAD];
    if (this.position === 0) this.listed = undefined;
    return { position: this.position, head, isLost: false };
  }

  async handle({ from: { head }, upTo, events }: Batch): Promise<number> {
    try {
      const last = { ...head, seenAt: new Date().toISOString(), backups: this.backups };
      await writeLastEvent(this.settings.dataDirectory, last);

      await makeFolder(this.folder);
      if (events.length > 0)
        this.listed ??= new Set((await readShutOuts(this.folder))?.map(({ hash }) => hash));
      const fresh = events.filter((event) => isShutOut(event) && !this.listed?.has(event.hash));
      if (fresh.length > 0 || this.position === 0) appendShutOuts(this.folder, fresh);
      for (const { hash } of fresh) this.listed?.add(hash);
      if (upTo === head.position) await writeLastEvent(this.folder, last);
    } catch (error) {
      this.failure = `${this.name} cannot be written: ${(error as Error).message}.`;
      throw error;
    }
    [this.position, this.seen, this.failure] = [upTo, head, undefined];
    return upTo;
  }

  /** The events are stored, so a failure must not fail their command. */
  private listAtOnce(events: readonly ShutOut[]): void {
    try {
      if (events.length > 0) appendShutOuts(this.settings.dataDirectory, events);
    } catch (error) {
      new Logger(ShutOutRecorder.name).error(
        `The list in the data directory cannot be written: ${String(error)}`,
      );
    }
  }
}
