import { randomUUID } from 'node:crypto';
import { EventStore } from '#event-store';
import { GameRepository, PairedRecords } from '#games';
import { CLASSIC } from '#rules';

/** Stores games as a tournament at real boards does, in one append. Takes a store of a service that has stopped. */
export async function storeBoardGames(store, tournamentId, records, voided = [], at = new Date()) {
  const games = new GameRepository(store.node.get(EventStore));
  const oldIds = [...records.flatMap(({ corrects }) => corrects ?? []), ...voided];
  const appends = await new PairedRecords(games).prepare(tournamentId, { ...CLASSIC, rated: true }, oldIds);
  const streams = appends(records, voided, at.getTime());
  return store.log.append({ streams, at, actor: 'admin', requestId: randomUUID() });
}
