import { Overtaken, type NewEvent, type Recorded, type StreamAppend } from '#event-store';
import type { GameChange } from '../game.repository.js';

/** Two who ask at once must get one game, so whoever loses a race looks again. `attempt` may also ask for that. */
export async function untilSeated(attempt: () => Promise<GameChange | undefined>): Promise<GameChange> {
  for (;;) {
    try {
      const change = await attempt();
      if (change) return change;
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
    }
  }
}

export function following(stream: string, last: Recorded | undefined, event: NewEvent): StreamAppend {
  return { stream, follows: last?.version ?? 0, followsAt: last?.at, events: [event] };
}
