import { type Game, haveBothMoved, isUnfinished } from '#games';
import type { Score } from './domain/events.js';
import type { GameReport } from './domain/scoring.js';
import { placeOfGame } from './domain/tournament.js';

/** What a game that has ended is worth to its pairing, whose first player begins every other game. */
export function reportOf(game: Game): GameReport | undefined {
  if (isUnfinished(game)) return undefined;
  const place = { ...placeOfGame(game.id), gameVersion: game.version };
  if (game.status === 'cancelled' && game.reason === 'timeout')
    return { ...place, score: [0, 0], forfeit: true };
  if (game.status === 'cancelled' || game.voided) return { ...place, score: null, forfeit: false };

  const { winner, reason } = game.result;
  const ofBeginner = winner ? Number(winner === game.first) : 0.5;
  const score: Score = place.game % 2 === 0 ? [ofBeginner, 1 - ofBeginner] : [1 - ofBeginner, ofBeginner];
  return { ...place, score, forfeit: reason === 'timeout' && !haveBothMoved(game) };
}
