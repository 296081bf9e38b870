import { Logger } from '@nestjs/common';
import type { Checkpoint, Checkpoints } from './checkpoints.js';
import { Pacer } from '../../pacer.js';

/** Deletes retired generations, apart from the runner, so that a slow delete holds up no reader. */
export class Purger {
  private readonly pacer = new Pacer(() => this.step());

  constructor(
    private readonly checkpoints: Checkpoints,
    private readonly codeVersion: number,
  ) {}

  /** Sets to work if any of these is retired. */
  notice(generations: readonly Checkpoint[]): void {
    if (this.dueAmong(generations)) this.pacer.runWithin(0);
  }

  stop(): Promise<void> {
    return this.pacer.stop();
  }

  private async step(): Promise<number> {
    try {
      const retired = this.dueAmong((await this.checkpoints.status()).generations);
      if (retired) await this.checkpoints.purge(retired);
      return retired ? 0 : Infinity;
    } catch (error) {
      new Logger(Purger.name).warn(`Old rows will be deleted later: ${String(error)}`);
      return Infinity;
    }
  }

  /** Newer code may have tables that this code does not know. */
  private dueAmong(generations: readonly Checkpoint[]): Checkpoint | undefined {
    return generations.find(
      ({ state, codeVersion }) => state === 'retired' && codeVersion <= this.codeVersion,
    );
  }
}
