import type { Id, Integer } from './scalars.js';
import type { Color } from './vocabulary.js';

/** `null` is unknown: it was not solved in time. */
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
  threwAway: 'win' | 'draw' | 'nothing' | null;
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
}
