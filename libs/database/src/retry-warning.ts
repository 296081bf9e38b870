import type { Logger } from '@nestjs/common';
import { isDamage } from './damage.js';

/** For work in the background that tries again. Damage is left out, since the node tells of it once, with the remedy. */
export function warnOfRetry(logger: Logger, sentence: string, error: unknown): void {
  if (!isDamage(error)) logger.warn(`${sentence}: ${String(error)}`);
}
