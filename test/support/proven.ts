import { replayProven } from '#games';

/** Replays a game as the check of its proof does. The built service runs outside Jest's sandbox, where only a clone is strictly equal. */
export async function proven(admin, { id }) {
  const { items } = await admin.events({ stream: id });
  return replayProven(globalThis.importOnce ? structuredClone(items) : items);
}
