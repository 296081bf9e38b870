import { isFault, type Player } from '#contest';
import { isClassic } from '#rules';
import type { Program } from './read-programs.js';

const AMPLE_MS = 600_000;

/** Others are measured against Fourfold's computer. So on 7x6x4, where it needs a few seconds at most, no limit may weaken it. */
export function playerOf({ kind }: Program, seat: Player): Player {
  if (kind !== 'computer') return seat;
  return {
    async move(position, moveMs) {
      const answer = await seat.move(
        isClassic(position) ? { ...position, timeLeftMs: AMPLE_MS } : position,
        moveMs,
      );
      return isFault(answer) ? answer : { ...answer, ms: 0 };
    },
  };
}
