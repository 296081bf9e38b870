import type { PlayerRef } from './player.js';
import type { Outcome } from './ranking.js';
import type { Id, Integer, Time } from './scalars.js';
import type { Color } from './vocabulary.js';

/** `null` is unknown: the search did not reach it. On 7x6, the outcomes are always known. */
export interface AnalysedMove {
  move: Integer;
  color: Color;
  column: Integer;
  /** Only for a disc of a given opening. It is not judged, so all that follows is `null`. */
  given?: true;
  /** For the player who moved. 0 is a draw. */
  before: Integer | null;
  /** For the player who moved. 0 is a draw. */
  after: Integer | null;
  /** Every column that keeps `before`: the quickest wins, the draws, or the slowest losses. */
  bestColumns: readonly Integer[] | null;
  /** Whether some open column was worse than the best. */
  hadChoice: boolean | null;
  /** With best play, for the player who moved. */
  outcomeBefore: Outcome | null;
  /** With best play, for the player who moved. */
  outcomeAfter: Outcome | null;
  threwAway: 'win' | 'draw' | 'nothing' | null;
  /** One that keeps what was thrown away, if anything was. */
  betterColumn: Integer | null;
  /** Whether some open column would have thrown away a win or a draw. Accuracy counts these moves. */
  critical: boolean | null;
}

/** The last move that threw away a win or a draw. */
export interface TurningPoint {
  move: Integer;
  betterColumn: Integer;
}

export interface Accuracy {
  /** The player's moves that are known to have been critical. */
  choices: Integer;
  /** Those of them that kept the outcome. A slower win does. */
  best: Integer;
}

export type Accuracies = Record<Color, Accuracy>;

export interface Analysis {
  gameId: Id;
  moves: readonly AnalysedMove[];
  accuracy: Accuracies;
  turningPoint: TurningPoint | null;
}

export interface AnalysisProgress {
  /** About how many other games the solver takes first. 0 once it has begun on this one. */
  ahead: Integer;
  /** `null` until it is done. */
  analysis: Analysis | null;
}

export interface KeptResults {
  /** Moves from a win or a draw, with best play, where some open column would have made that outcome worse. */
  criticalMoves: Integer;
  /** Those of them that kept the outcome. */
  kept: Integer;
}

/** Evidence, never a verdict. */
export interface PlayerFairPlay extends KeptResults {
  player: PlayerRef;
  /** From 0 to 1. `null` with no critical move. */
  keptRate: number | null;
  /** Over all their moves in those games, judged or not, as the audit measures it. */
  thinkingMs: { median: Integer; lowerQuartile: Integer; upperQuartile: Integer } | null;
  /** Games not yet judged. Ask again for the rest. */
  pending: Integer;
  /** Newest first, and only those judged. */
  games: readonly (KeptResults & {
    gameId: Id;
    opponent: PlayerRef;
    outcome: Outcome;
    voided: boolean;
    finishedAt: Time;
    medianThinkingMs: Integer;
  })[];
}
