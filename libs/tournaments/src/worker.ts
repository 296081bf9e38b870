import { pairNextRound } from './domain/pairing/next-round.js';
import type { Tournament } from './domain/tournament.js';

/** From JSON to JSON, as the log has them both. */
export default function pair(tournament: string): string {
  return JSON.stringify(pairNextRound(JSON.parse(tournament) as Tournament));
}
