import { setTimeout as sleep } from 'node:timers/promises';
import type { Projected } from '#event-store';
import { type Timeline, until } from '#groups';
import { InvalidRequest, Unavailable } from '#http';
import type { SharedClock } from '#uptime';
import type { Latest } from '../rankings.js';

/** An event bears the time of its decision, and is stored up to this much later. */
const STORING_MS = 250;

interface Asked {
  readonly asOf?: string;
  readonly position?: number;
}

/** Whether the request looks back. It resolves once that moment is settled, but does not wait for a time that is still some way off. */
export async function untilSettled({ asOf, position }: Asked, clock: SharedClock): Promise<boolean> {
  if (!asOf) return position !== undefined;
  if (position !== undefined) throw InvalidRequest.of('position', 'cannot be given with asOf');
  const ahead = Date.parse(asOf) - clock.now();
  if (Math.abs(ahead) < STORING_MS) await sleep(ahead + STORING_MS);
  return true;
}

/** The groups must have been read after `latest`, so that they have all that it has reached. */
export function pastPosition(
  { asOf, position }: Asked,
  { value: latest, eventsBehind }: Projected<Latest>,
  groups: readonly Timeline[],
): number | undefined {
  if (asOf) {
    return groups.reduce(
      (last, group) =>
        Math.max(last, until(group, { before: asOf, position: latest.reached }).at(-1)?.position ?? 0),
      Math.min(latest.history.positionBefore(Date.parse(asOf)), latest.position),
    );
  }
  if (position === undefined || position <= latest.reached) return position;

  const head = latest.reached + eventsBehind;
  if (position > head) throw InvalidRequest.of('position', `must be at most ${head}, where the log ends`);
  throw new Unavailable('The rankings have not reached that position.');
}

export function quoteText({ position }: { position?: number }): string {
  return position === undefined ? '' : `\nTo see this ranking again, ask for position=${position}`;
}
