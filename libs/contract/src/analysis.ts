import type { Outcome } from './ranking.js';
import type { Id, Integer } from './scalars.js';
import type { Color } from './vocabulary.js';

/** `null` is unknown: the search did not reach it. On 7x6, the outcomes are always known. */
export interface AnalysedMove {
  move: Integer;
  color: Color;
  column: Integer;
  /** For the player who moved. 0 is a draw. */
  before: Integer | null;
  /** For the player who moved. 0 is a draw. */
  after: Integer | null;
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
}

/** The last move that threw away a win or a draw. */
export interface TurningPoint {
  move: Integer;
  betterColumn: Integer;
}

export interface Accuracy {
  /** Moves in which the player is known to have had a choice. */
  choices: Integer;
  /** Those of them that were a best move. */
  best: Integer;
}

export type Accuracies = Record<Color, Accuracy>;

export interface Analysis {
  gameId: Id;
  moves: readonly AnalysedMove[];
  accuracy: Accuracies;
  turningPoint: TurningPoint | null;
}
