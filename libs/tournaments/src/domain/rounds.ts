import type { TournamentTerms } from '#contract';
import type { Principal } from '#principal';
import { type NewPairing, RULES_EDITION, type RulesEdition, type TournamentEvent } from './events.js';
import {
  InvalidField,
  RoundNotFinished,
  TooFewPlayers,
  TournamentNotStarted,
  TournamentOver,
  TournamentStarted,
} from './refusals.js';
import { isFinished } from './results.js';
import { activePlayers, currentRound, isOver, type Tournament } from './tournament.js';

/** Of a player who has no rated game. */
const UNRATED = 1500;

export function create(tournamentId: string, terms: TournamentTerms): TournamentEvent[] {
  if (terms.rounds !== null && terms.format !== 'swiss')
    throw new InvalidField('rounds', 'is only for a Swiss. In another format it follows from the entries');
  return [{ type: 'TournamentCreated', data: { ...terms, tournamentId } }];
}

export function start(
  tournament: Tournament,
  ratings: ReadonlyMap<string, number>,
  rulesEdition: RulesEdition = RULES_EDITION,
): TournamentEvent[] {
  if (isOver(tournament)) throw new TournamentOver();
  if (tournament.status === 'running') throw new TournamentStarted();
  const seeds = activePlayers(tournament).sort(
    (a, b) => (ratings.get(b) ?? UNRATED) - (ratings.get(a) ?? UNRATED),
  );
  if (seeds.length < 2) throw new TooFewPlayers();

  const { format, rounds } = tournament.terms;
  const needed =
    format === 'round-robin' ? seeds.length - 1 + (seeds.length % 2) : Math.ceil(Math.log2(seeds.length));
  return [{ type: 'TournamentStarted', data: { seeds, rounds: rounds ?? needed, rulesEdition } }];
}

/** Whether `nextRound` would pair one for them, or end the tournament. */
export function canAdvance(tournament: Tournament, by: Principal): boolean {
  const { status, terms, pairings, rounds } = tournament;
  const waitsForOrganiser = terms.advance === 'manual' && pairings.length > 0 && pairings.length !== rounds;
  if (status !== 'running' || (waitsForOrganiser && by.kind === 'system')) return false;
  return currentRound(tournament).every((pairing) => isFinished(terms, pairing));
}

/** Pairing can take seconds, so it is done beforehand, by `pairNextRound`. With no pairings, the tournament is over. */
export function nextRound(
  tournament: Tournament,
  by: Principal,
  pairings: readonly NewPairing[],
): TournamentEvent[] {
  if (canAdvance(tournament, by)) {
    const round = tournament.pairings.length + 1;
    return [
      pairings.length > 0
        ? { type: 'RoundPaired', data: { round, pairings } }
        : { type: 'TournamentFinished', data: {} },
    ];
  }
  if (by.kind === 'system') return [];
  if (isOver(tournament)) throw new TournamentOver();
  throw tournament.status === 'open' ? new TournamentNotStarted() : new RoundNotFinished();
}

export function cancel({ status }: Tournament): TournamentEvent[] {
  if (status === 'finished') throw new TournamentOver();
  return status === 'cancelled' ? [] : [{ type: 'TournamentCancelled', data: {} }];
}
