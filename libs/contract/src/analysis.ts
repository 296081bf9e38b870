import type { Color } from './game.js';

/** Values are exact scores for the player who moved. `null` is unknown. */
export interface AnalysedMove {
  move: number;
  color: Color;
  column: number;
  before: number | null;
  after: number | null;
  bestColumns: readonly number[] | null;
  /** Whether some open column was worse than the best. */
  hadChoice: boolean | null;
  threwAway: 'win' | 'draw' | 'nothing' | null;
}

export interface Accuracy {
  /** Moves in which the player is known to have had a choice. */
  choices: number;
  /** Those of them that were a best move. */
  best: number;
}

export interface Analysis {
  gameId: string;
  moves: readonly AnalysedMove[];
  accuracy: Record<Color, Accuracy>;
}
