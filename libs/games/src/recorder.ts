import { Inject, Injectable } from '@nestjs/common';
import { v7 as uuidv7 } from 'uuid';
import type { NameCheck } from '#contract';
import { PlayerDirectory, PlayerNotFound, registrationOf } from '#players';
import { type Caller, Suspended } from '#principal';
import { type CountedGame, requireUnambiguous } from './domain/ambiguity.js';
import type { GameDrawn, GameEvent, GameWon } from './domain/events.js';
import { allowedTerms } from './domain/rated-boards.js';
import { recordGame, winnerIn } from './domain/record-game.js';
import { GAME_SETTINGS, type GameSettings } from './game-settings.js';
import type { RecordBody } from './http/record.dto.js';
import { CountedGames } from './projection/counted-games.js';

const SEATS = ['first', 'second'];

class SamePerson extends Error {
  readonly code = 'own-game';
  override readonly message =
    'These two accounts are merged, so a game between them would not count. Check the names.';
}

export interface PreparedRecord {
  readonly gameId: string;
  readonly requiredEvents: Caller['requiredEvents'];
  /** Its players' ids, or what stands in for one who is not found. */
  readonly seats: { readonly first: string; readonly second: string };
  readonly decide: (at: number) => GameEvent[];
  /** After the rules, so that a caller who is yet to enrol somebody learns of every other fault. */
  readonly requirePlayers: () => void;
  /** Takes the result that `decide` has given. */
  readonly requireUnambiguous: (result: GameWon | GameDrawn) => void;
}

/** What recording one game and recording many have in common. */
@Injectable()
export class Recorder {
  constructor(
    private readonly players: PlayerDirectory,
    private readonly counted: CountedGames,
    @Inject(GAME_SETTINGS) private readonly settings: GameSettings,
  ) {}

  async prepare(records: readonly RecordBody[]): Promise<PreparedRecord[]> {
    const named = await this.players.findAll(records.flatMap(({ first, second }) => [first, second]));
    const foundFor = (index: number): NameCheck[] => named.slice(2 * index, 2 * index + 2);
    const counted = await this.counted.of(
      records.map(({ playedAt, tz, recordAnyway }, index) => {
        const [first, second] = foundFor(index).map(({ player }) => player?.id);
        return first && second && !recordAnyway ? { first, second, playedAt, tz } : undefined;
      }),
    );
    return records.map((record, index) => this.prepareOne(record, foundFor(index), counted[index] ?? []));
  }

  private prepareOne(
    record: RecordBody,
    found: readonly NameCheck[],
    counted: readonly CountedGame[],
  ): PreparedRecord {
    const { color, moves, openingDiscs, winner, playedAt } = record;
    const [first = '', second = ''] = found.map(({ player, key }, index) => player?.id ?? key ?? ` ${index}`);
    const [gameId, seats, terms] = [
      uuidv7(),
      { first, second },
      allowedTerms(record.terms(), this.settings.ratedBoards),
    ];
    return {
      gameId,
      seats,
      requiredEvents: [first, second].map(registrationOf),
      decide: (at) =>
        recordGame(
          { gameId, ...seats, bots: botsIn(found), color, ...terms, moves, openingDiscs, winner, playedAt },
          at,
          this.settings.maxBoardSide,
        ),
      requirePlayers: () => requirePlayers(found),
      requireUnambiguous: (result) => requireUnambiguous({ winner: winnerIn(result), moves }, counted),
    };
  }
}

export function botsIn(found: readonly NameCheck[]): string[] {
  return found.flatMap(({ player }) => (player?.bot ? player.id : []));
}

/** Takes what the directory has found for each seat, or nothing for a seat that needs no check. */
export function requirePlayers(found: readonly (NameCheck | undefined)[]): void {
  const suspended = found.findIndex((seat) => seat?.player?.status === 'suspended');
  if (suspended >= 0)
    throw new Suspended(`The ${String(SEATS[suspended])} player is suspended. Reinstate them first.`);
  const missing = found.findIndex((seat) => seat && !seat.player?.name);
  if (missing >= 0)
    throw new PlayerNotFound(
      `The ${String(SEATS[missing])} player is not known here. Check the spelling, or enrol them.`,
    );
  const [first, second] = found.map((seat) => seat?.player?.mergedInto ?? seat?.player?.id);
  if (first && first === second && found[0]?.player?.id !== found[1]?.player?.id) throw new SamePerson();
}
