import { Injectable } from '@nestjs/common';
import type { PlayerNote } from '#contract';
import { Database } from '#database';
import { isInCategory, type Place, readPages, StoredEvents } from '#event-store';
import { GAME, gameIdOf } from '#games';
import { Provenances } from '#players';

const PAGE = 100;

const PLACES = `
  SELECT DISTINCT stream, version FROM note_subjects
   WHERE player_id = ANY ($1) AND (stream, version) > ($2, $3) ORDER BY stream, version LIMIT ${PAGE}`;

/** A note that was erased by itself keeps its place. */
interface Entry extends Place {
  readonly note: PlayerNote | null;
}

/** The notes that erasing a player would delete, but for their copies. */
@Injectable()
export class PlayerNotes {
  constructor(
    private readonly database: Database,
    private readonly log: StoredEvents,
    private readonly provenances: Provenances,
  ) {}

  async *of(playerIds: readonly string[]): AsyncGenerator<PlayerNote[]> {
    const pages = readPages<Entry>(PAGE, async (last) =>
      this.at(await this.database.query(PLACES, [playerIds, last?.stream ?? '', last?.version ?? 0])),
    );
    for await (const entries of pages) yield entries.flatMap(({ note }) => note ?? []);
  }

  private async at(places: readonly Place[]): Promise<Entry[]> {
    const found = await this.log.search({
      streams: places.map(({ stream }) => stream),
      versions: [...new Set(places.map(({ version }) => version))],
    });
    const byPlace = new Map(found.map((event) => [`${event.stream} ${event.version}`, event]));
    const events = places.flatMap(({ stream, version }) => byPlace.get(`${stream} ${version}`) ?? []);
    const provenances = await this.provenances.of(events);

    return events.map(({ stream, version, type, at }, index) => {
      const provenance = provenances[index];
      const gameId = isInCategory(stream, GAME.category) ? gameIdOf(stream) : null;
      return { stream, version, note: provenance?.note ? { gameId, type, at, ...provenance } : null };
    });
  }
}
