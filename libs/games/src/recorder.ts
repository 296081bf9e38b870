import { Inject, Injectable } from '@nestjs/common';
import { v7 as uuidv7 } from 'uuid';
import type { NameCheck } from '#contract';
import { PlayerNotFound, registrationOf } from '#players';
import { type Caller, Suspended } from '#principal';
import type { GameEvent } from './domain/events.js';
import { allowedTerms } from './domain/rated-boards.js';
import { recordGame } from './domain/record-game.js';
import { GAME_SETTINGS, type GameSettings } from './game-settings.js';
import type { RecordBody } from './http/record.dto.js';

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
}

/** What recording one game and recording many have in common. */
@Injectable()
export class Recorder {
  constructor(@Inject(GAME_SETTINGS) private readonly settings: GameSettings) {}

  /** Takes what the directory has found for its two players. */
  prepare(record: RecordBody, found: readonly NameCheck[]): PreparedRecord {
    const { color, moves, winner, playedAt } = record;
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
          { gameId, ...seats, color, ...terms, moves, winner, playedAt },
          at,
          this.settings.maxBoardSide,
        ),
      requirePlayers: () => requirePlayers(found),
    };
  }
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
