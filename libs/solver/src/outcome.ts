/** With best play. */
export type Outcome = 'win' | 'draw' | 'loss';

/** The sign of its scores. */
export const SIGN = { win: 1, draw: 0, loss: -1 } as const;

/** For the other player. */
export const REVERSED = { win: 'loss', draw: 'draw', loss: 'win' } as const;

export function outcomeOf(score: number): Outcome {
  if (score === 0) return 'draw';
  return score > 0 ? 'win' : 'loss';
}
