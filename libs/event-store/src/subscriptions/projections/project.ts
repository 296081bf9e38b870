import { isUnavailable } from '#database';
import type { Aggregates } from '../../aggregates.js';
import { type Batch, EventFailed } from '../subscription.js';
import type { Generation, Generations } from './generations.js';
import type { Projection } from './projection.js';

/**
 * A projection's checkpoint moves in the transaction that writes its rows, so each event counts exactly once. A batch that
 * fails is halved, down to the one event at fault. Resolves with the position reached.
 */
export async function project(
  { from, upTo, events }: Batch<Generation>,
  projection: Projection,
  generations: Generations,
  aggregates: Aggregates,
): Promise<number> {
  try {
    const upcast = events.map((event) => aggregates.upcastAtPosition(event));
    return await generations.advance(from, upTo, async (transaction) => {
      if (upcast.length > 0) await projection.apply(upcast, from.generation, transaction);
    });
  } catch (error) {
    const half = events.slice(0, Math.ceil(events.length / 2));
    const last = half.at(-1);
    if (!last) throw error;
    if (events.length > 1) {
      // A batch can be too heavy to finish in time. This throws if it was the database that went away.
      await generations.all();
      return project({ from, upTo: last.position, events: half }, projection, generations, aggregates);
    }
    if (isUnavailable(error)) throw error;
    if (from.position < last.position - 1) await generations.advance(from, last.position - 1);
    throw new EventFailed(last.position, error);
  }
}
