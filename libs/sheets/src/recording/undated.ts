import type { AdminClient } from '#client';
import { MAX_RECORDS, pagesOf, timeOfId } from '#contract';
import type { SheetGame } from '../game-row.js';
import type { Findings } from './check-games.js';

/** Each takes a search of the log. */
const MOST_REQUESTS = 20;

/** In positions of the log: a full request, of games that fill the classic board. */
const REACH = 50 * MAX_RECORDS;

export const FROM_ANOTHER_FILE = 'It has no date, and the same game was recorded from another file.';
export const RECORDED_EARLIER = 'It has no date, and the same game was recorded earlier.';

/** Within this, a second run is likelier than a second meeting of the club. */
const SITTING_MS = 12 * 3_600_000;

/** Bare results that were recorded at an earlier sitting. Next week's sheet may well have them all again. */
export function undatedFromEarlier(known: Findings['known']): SheetGame[] {
  return [...known].flatMap(([game, id]) =>
    !game.playedAt && game.moves.length === 0 && Date.now() - timeOfId(id) > SITTING_MS ? game : [],
  );
}

/**
 * With no date, two wins of one player over another look the same. A file that has grown or was sorted still has all
 * the games that were stored in one request, but for those voided since. These games came with one that it lacks.
 */
export async function undatedFromAnotherFile(
  admin: AdminClient,
  known: Findings['known'],
): Promise<SheetGame[]> {
  const inFile = new Set(known.values());
  const undated = [...known].filter(([{ playedAt }]) => !playedAt);
  const isForeign = new Map<string, boolean>();

  let requests = 0;
  for (const [, id] of undated) {
    if (isForeign.has(id)) continue;
    if (requests++ === MOST_REQUESTS) break;
    const together = await storedWith(admin, id);
    const lacksOne = await anyStands(
      admin,
      together.filter((other) => !inFile.has(other)),
    );
    for (const other of together) isForeign.set(other, lacksOne);
  }
  return undated.flatMap(([game, id]) => (isForeign.get(id) ? game : []));
}

async function storedWith(admin: AdminClient, gameId: string): Promise<string[]> {
  const [first] = (await admin.events({ stream: gameId, limit: 1 })).items;
  if (!first?.requestId) return [gameId];

  const ids: string[] = [];
  const near = { type: first.type, after: Math.max(first.position - REACH, 0), limit: MAX_RECORDS };
  for await (const { items } of pagesOf((cursor) => admin.events({ ...near, cursor }))) {
    for (const { requestId, data } of items)
      if (requestId === first.requestId) ids.push((data as { gameId: string }).gameId);
    if (items.some(({ position }) => position > first.position + REACH)) break;
  }
  return ids;
}

async function anyStands(admin: AdminClient, ids: readonly string[]): Promise<boolean> {
  for (const stream of ids) {
    const { items } = await admin.events({ stream, type: 'GameVoided,GameUnvoided', limit: MAX_RECORDS });
    if (items.at(-1)?.type !== 'GameVoided') return true;
  }
  return false;
}
