import type { Pairing } from '#client';

export type Result = Pairing['results'][number];

export type Outcome = 'won' | 'lost' | 'drew' | 'won-by-forfeit' | 'lost-by-forfeit' | 'both-absent';

export function seatOf({ first }: Pairing, playerId: string): 0 | 1 {
  return first.id === playerId ? 0 : 1;
}

/** With that seat's points first. */
export function scoreFrom(seat: 0 | 1, score: readonly number[]): [own: number, other: number] {
  return [score[seat] ?? 0, score[1 - seat] ?? 0];
}

/** Of a game or a whole pairing, for the player in that seat. */
export function outcomeOf(seat: 0 | 1, { score, forfeit }: Pick<Result, 'score' | 'forfeit'>): Outcome {
  const [own, other] = scoreFrom(seat, score);
  if (own === other) return forfeit && own === 0 ? 'both-absent' : 'drew';
  if (own > other) return forfeit ? 'won-by-forfeit' : 'won';
  return forfeit ? 'lost-by-forfeit' : 'lost';
}
