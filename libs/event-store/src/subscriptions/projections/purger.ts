import { Logger } from '@nestjs/common';
import type { Generation, Generations } from './generations.js';
import { Pacer } from '../../pacer.js';

/** Deletes retired generations, apart from the subscriptions, so that a slow delete holds up no reader. */
export class Purger {
  private readonly pacer = new Pacer(() => this.step());

  constructor(private readonly generations: Generations) {}

  /** Sets to work if any of these is retired. */
  notice(generations: readonly Generation[]): void {
    if (generations.some(isRetired)) this.pacer.runWithin(0);
  }

  stop(): Promise<void> {
    return this.pacer.stop();
  }

  private async step(): Promise<number> {
    try {
      const retired = (await this.generations.all()).find(isRetired);
      if (retired) await this.generations.purge(retired);
      return retired ? 0 : Infinity;
    } catch (error) {
      new Logger(Purger.name).warn(`Old rows will be deleted later: ${String(error)}`);
      return Infinity;
    }
  }
}

function isRetired({ state }: Generation): boolean {
  return state === 'retired';
}
