import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { LogReader, Pacer } from '#event-store';
import { Backups } from './backups.js';

const DAY_MS = 86_400_000;

/** It looks at the calendar this often, since a timer stands still while a laptop sleeps. */
const LOOK_MS = 60_000;

const RETRY_MS = 900_000;

/** Has a backup made whenever there is none from the last day. */
@Injectable()
export class Schedule implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly pacer = new Pacer(() => this.step());

  constructor(
    private readonly backups: Backups,
    private readonly log: LogReader,
  ) {}

  onApplicationBootstrap(): void {
    if (this.backups.folder !== null) this.pacer.runWithin(0);
  }

  onApplicationShutdown(): Promise<void> {
    return this.pacer.stop();
  }

  private async step(): Promise<number> {
    // If it cannot tell, the attempt will say why.
    if (!(await this.isDue().catch(() => true))) return LOOK_MS;
    return this.backups.make().then(
      () => LOOK_MS,
      () => RETRY_MS,
    );
  }

  private async isDue(): Promise<boolean> {
    const ages = (await this.backups.ofThisLog()).map(({ madeAt }) => Date.now() - Date.parse(madeAt));
    if (this.backups.state === 'failing') return true;
    return !ages.some((age) => age >= 0 && age < DAY_MS) && (await this.log.head()).position > 0;
  }
}
