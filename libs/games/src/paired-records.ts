import { Injectable } from '@nestjs/common';
import {
  appendAfter,
  emptyFold,
  type Fold,
  type StreamAppend,
  streamOf,
  WrongExpectedVersion,
} from '#event-store';
import type { Shape } from '#rules';
import type { Game } from './domain/game.js';
import { checkPlay, type PairedRecord, type Play, recordPaired, voidPaired } from './domain/paired-record.js';
import { GAME } from './game.aggregate.js';
import { GameRepository } from './game.repository.js';

type Appends = (records: readonly PairedRecord[], voided: readonly string[], at: number) => StreamAppend[];

/** Lets a tournament at real boards store its games in the same append as its own event. */
@Injectable()
export class PairedRecords {
  constructor(private readonly games: GameRepository) {}

  /** Throws the refusals of a recording. */
  check(shape: Shape, game: Play): void {
    checkPlay(shape, game);
  }

  /**
   * Loads the games that a decision may correct or void, and gives a pure function for it. Run both in
   * `retryOnConflict`: one of those games may change meanwhile, or the decision may name one that came later.
   */
  async prepare(
    tournamentId: string,
    {
      columns,
      rows,
      connect,
      rated,
      bots,
    }: Shape & { readonly rated: boolean; readonly bots?: readonly string[] },
    oldIds: readonly string[],
  ): Promise<Appends> {
    const setting = { tournamentId, columns, rows, connect, rated, bots };
    const folds = await Promise.all(oldIds.map((id) => this.games.load(id)));

    function loaded(id: string): Fold<Game> {
      const fold = folds[oldIds.indexOf(id)];
      if (!fold) throw new WrongExpectedVersion(streamOf(GAME, id));
      return fold;
    }

    // Verify expects a correction's void right after its result.
    function recording(record: PairedRecord, at: number): StreamAppend[] {
      const old = record.corrects ? loaded(record.corrects) : undefined;
      const { events, voiding } = recordPaired(setting, record, old?.state, at);
      const begun = appendAfter(emptyFold(streamOf(GAME, record.gameId)), events);
      return old ? [begun, appendAfter(old, voiding)] : [begun];
    }

    return (records, voided, at) =>
      [
        ...records.flatMap((record) => recording(record, at)),
        ...voided.map(loaded).map((old) => appendAfter(old, old.state ? voidPaired(old.state) : [])),
      ].filter(({ events }) => events.length > 0);
  }
}
