import { Injectable } from '@nestjs/common';
import type { PlayerNote } from '#contract';
import { Database } from '#database';
import { isInCategory, type Place, readPages, StoredEvents } from '#event-store';
import { GAME, gameIdOf } from '#games';
import { Provenances } from '#players';

const PAGE = 100;

const PLACES = `
  SELECT stream, version FROM note_subjects
   WHERE player_id = $1 AND (stream, version) > ($2, $3) ORDER BY stream, version LIMIT ${PAGE}`;

/** The notes that erasing a player would delete, but for their copies. */
@Injectable()
export class PlayerNotes {
  constructor(
    private readonly database: Database,
    private readonly log: StoredEvents,
    private readonly provenances: Provenances,
  ) {}

  async *of(playerId: string): AsyncGenerator<PlayerNote[]> {
    const pages = readPages<Place>(PAGE, (last) =>
      this.database.query(PLACES, [playerId, last?.stream ?? '', last?.version ?? 0]),
    );
    for await (const places of pages) yield await this.at(places);
  }

  /** The search may find other events of these streams too. They have no note, or one that is on another page. */
  private async at(places: readonly Place[]): Promise<PlayerNote[]> {
    const found = await this.log.search({
      streams: places.map(({ stream }) => stream),
      versions: [...new Set(places.map(({ version }) => version))],
    });
    const events = found.filter((event) =>
      places.some(({ stream, version }) => stream === event.stream && version === event.version),
    );
    const provenances = await this.provenances.of(events);

    return events.flatMap(({ stream, type, at }, index) => {
      const provenance = provenances[index];
      const gameId = isInCategory(stream, GAME.category) ? gameIdOf(stream) : null;
      // A note that was erased by itself keeps its place.
      return provenance?.note ? { gameId, type, at, ...provenance } : [];
    });
  }
}
