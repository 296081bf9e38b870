import type { Id, Integer, Time } from './scalars.js';
import type { Cell, Color, ComputerLevel, TimeControl, TimeLeft, VoidReason } from './vocabulary.js';

/** What two players agree on. */
export interface Terms {
  readonly columns: Integer;
  readonly rows: Integer;
  readonly connect: Integer;
  readonly rated: boolean;
  readonly clock?: TimeControl;
}

export interface Ruled {
  /** The edition of the rules in force. It is missing only where an earlier release’s event is shown as stored. */
  readonly rulesEdition?: Integer;
}

/** Repeated in each outcome, so that a ranking needs no other event of the game. */
export interface Summary extends Omit<Terms, 'clock'>, Ruled {
  players: Readonly<Record<Color, Id>>;
  /** Those of the players who are bots, if any are. */
  bots?: readonly Id[];
  first: Color;
  moveCount: Integer;
  /** The first column played, unless that disc was given. */
  opening: Integer | null;
  /** Only in a recorded game. */
  playedAt?: Time;
  /** The recorded game whose place this one takes. */
  corrects?: Id;
  tournamentId?: Id;
}

/** Each event that happens while a clock runs records the time left, so that replay needs no clock of its own. */
export interface Timed {
  remainingMs?: TimeLeft;
}

/** Each type of a game's event, with its data. The domain, the client and OpenAPI all take them from here. */
export interface GameEventData {
  GameCreated: Terms &
    Ruled & {
      gameId: Id;
      playerId: Id;
      color: Color;
      invited: Id | null;
      /** Until it begins, it is listed only to its creator and the invited player. */
      unlisted?: true;
      /** Those of the creator and the invited player who are bots, if any are. */
      bots?: readonly Id[];
      computer?: ComputerLevel;
      /** Only in a rematch, or if the computer begins. Otherwise the creator moves first. */
      first?: Color;
      rematchOf?: Id;
      /** How many earlier rematches of that game were declined, if any were. */
      declinedBefore?: Integer;
      /** Only in a game that an admin has recorded. Its events bear the time of that. */
      playedAt?: Time;
      /** The recorded game whose place this one takes. */
      corrects?: Id;
      tournamentId?: Id;
      /** In a tournament: how long each player has for their first disc. */
      showUpSeconds?: Integer;
      /** The edition of its tournament’s rules, unless that is the first. */
      tournamentEdition?: Integer;
      /** The columns of the discs that it is given, if any. Each is a `DiscDropped` of the same command. */
      openingMoves?: readonly Integer[];
    };
  PlayerJoined: {
    playerId: Id;
    color: Color;
    /** Only if a bot takes a seat that was open to anybody. */
    bot?: true;
    /** Only if this makes a rated game unrated, by setting a bot against a person. */
    rated?: false;
  };
  DiscDropped: Timed & { color: Color; column: Integer; row: Integer };
  DrawOffered: Timed & { color: Color };
  DrawDeclined: Timed & { color: Color };
  GameWon: Summary &
    Timed & {
      winner: Color;
      reason: 'line' | 'resignation' | 'timeout' | 'adjudication';
      line: readonly Cell[];
      /** Only if the loser resigned by withdrawing from the tournament. */
      withdrew?: true;
      /** Only in a tournament, if the first player stayed away, and the second won for having been seen. */
      seen?: true;
    };
  GameDrawn: Summary & Timed & { reason: 'board-full' | 'agreement' | 'timeout' | 'adjudication' };
  GameCancelled: Timed & {
    reason: 'withdrawn' | 'declined' | 'expired' | 'timeout' | 'aborted' | 'annulled';
    /** Who aborted it, or withdrew from its tournament, if one did. */
    color?: Color;
  };
  RematchOffered: { color: Color; rematchId: Id };
  GameVoided: {
    reason: VoidReason;
    /** The game that takes its place, if it is voided by a correction. */
    correctedBy?: Id;
  };
  GameUnvoided: object;
}

/** The union of these types of event, by `type`. */
export type EventOf<Type extends keyof GameEventData = keyof GameEventData> = {
  [Each in Type]: { readonly type: Each; readonly data: Readonly<GameEventData[Each]> };
}[Type];

type FieldOf<Data> = Data extends unknown ? keyof Data : never;

/** Any `type` may be this one, so narrowing never rules it out. With `never`, it leaves the known fields their types. */
interface OtherEvent {
  data: Record<FieldOf<EventOf['data']>, never>;
}

/** An event whose `type` tells its `data`, and which may be of a type that is not known here. */
export type WithData<Fields> = Fields & {
  type: string;
  data: Readonly<Record<string, unknown>>;
} & (EventOf | OtherEvent);
