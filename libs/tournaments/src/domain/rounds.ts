import type { Principal } from '#principal';
import { outcomesOf, roundWithGap } from './bracket.js';
import { type NewPairing, RULES_EDITION, type RulesEdition, type TournamentEvent } from './events.js';
import { after } from './evolve.js';
import { returns } from './forfeits.js';
import { type Chance, drawOpenings } from './openings.js';
import {
  KnockoutNeedsFinal,
  RoundNotFinished,
  RoundPlayed,
  TooFewPlayers,
  TournamentNotStarted,
  TournamentOver,
  TournamentStarted,
} from './refusals.js';
import { isFinished, isPlayed, mostGames, needsGame } from './results.js';
import { roundsForAll } from './settings.js';
import { activePlayers, currentRound, isOver, type Tournament } from './tournament.js';

/** Of a player who has no rated game. */
const UNRATED = 1500;

export function start(
  tournament: Tournament,
  ratings: ReadonlyMap<string, number>,
  edition: RulesEdition = RULES_EDITION,
): TournamentEvent[] {
  if (isOver(tournament)) throw new TournamentOver();
  if (tournament.status === 'running') throw new TournamentStarted('It cannot start again.');
  const seeds = activePlayers(tournament).sort(
    (a, b) => (ratings.get(b) ?? UNRATED) - (ratings.get(a) ?? UNRATED),
  );
  if (seeds.length < 2) throw new TooFewPlayers();

  const { format, rounds } = tournament.terms;
  const needed = format === 'round-robin' ? roundsForAll(seeds.length) : Math.ceil(Math.log2(seeds.length));
  return [{ type: 'TournamentStarted', data: { seeds, rounds: rounds ?? needed, edition } }];
}

/** After a knockout's correction, that can be an earlier one than the last that is paired. */
export function roundInPlay({ terms, pairings, status }: Tournament): number {
  const isReplayed = status === 'running' && terms.format === 'knockout';
  const waiting = isReplayed && pairings.flat().find((pairing) => needsGame(terms, pairing));
  return waiting ? waiting.round : pairings.findLastIndex(({ length }) => length > 0) + 1;
}

export function roundToPair(tournament: Tournament): number {
  return roundWithGap(tournament) ?? tournament.pairings.length + 1;
}

/** Whether `nextRound` would pair one for them, or end the tournament. */
export function canAdvance(tournament: Tournament, by: Principal): boolean {
  const { status, terms, pairings, rounds, isHeld } = tournament;
  if (status !== 'running') return false;
  if (roundWithGap(tournament)) return true;

  const isBetweenRounds = pairings.length > 0 && pairings.length !== rounds;
  const waitsForOrganiser = isHeld || (terms.advance === 'manual' && isBetweenRounds);
  return !(waitsForOrganiser && by.kind === 'system') && isRoundOver(tournament);
}

/** Pairing can take seconds, so it is done beforehand, by `pairNextRound`. With no pairings, the tournament is over. */
export function nextRound(
  tournament: Tournament,
  by: Principal,
  pairings: readonly NewPairing[],
  latecomers = 0,
  chance: Chance = { seed: '' },
): TournamentEvent[] {
  if (canAdvance(tournament, by)) {
    if (pairings.length === 0) return [{ type: 'TournamentFinished', data: {} }];
    const round = roundToPair(tournament);
    const { terms } = tournament;
    const drawn = terms.openings === 'balanced' && {
      openings: drawOpenings(tournament, round, mostGames(terms), chance),
    };
    return [
      { type: 'RoundPaired', data: { round, pairings, ...(latecomers > 0 && { latecomers }), ...drawn } },
    ];
  }
  if (by.kind === 'system') return [];
  requireRunning(tournament);
  throw new RoundNotFinished();
}

/** How many have entered while this round was being paired, and wait for the next. Nobody waits if there is to be none. */
export function latecomersSince(seen: Tournament, now: Tournament, pairings: readonly NewPairing[]): number {
  const isLast = pairings.length === 0 || seen.pairings.length + 1 === seen.rounds;
  return isLast ? 0 : now.entries.length - seen.entries.length;
}

/** `at` is in epoch milliseconds. */
export function endBreak({ breakEndsAt }: Tournament, at: number): TournamentEvent[] {
  return breakEndsAt && Date.parse(breakEndsAt) <= at ? [{ type: 'BreakEnded', data: {} }] : [];
}

export function takeBackRound(tournament: Tournament): TournamentEvent[] {
  requireRunning(tournament);
  const round = tournament.pairings.length;
  if (currentRound(tournament).some(isPlayed)) throw new RoundPlayed();
  if (round === 0) return [];
  const taken: TournamentEvent = { type: 'RoundTakenBack', data: { round } };
  return [taken, ...returns(after(tournament, [taken]))];
}

/** After the last round that has a played result. */
export function finish(tournament: Tournament): TournamentEvent[] {
  const { terms, pairings, rounds, status } = tournament;
  if (status === 'finished') return [];
  requireRunning(tournament);
  if (terms.format === 'knockout') throw new KnockoutNeedsFinal();

  const last = pairings.findLastIndex((round) => round.some(isPlayed)) + 1;
  if (last === 0)
    throw new RoundNotFinished('No round has been played. To call the tournament off, cancel it.');
  if (!isRoundOver({ ...tournament, pairings: pairings.slice(0, last) })) throw new RoundNotFinished();
  if (last === pairings.length)
    return [{ type: 'TournamentFinished', data: last === rounds ? {} : { reason: 'organiser' } }];
  const taken = takeBackRound(tournament);
  return [...taken, ...finish(after(tournament, taken))];
}

/** The bye of a round that nobody has played goes with it. */
export function cancel(tournament: Tournament): TournamentEvent[] {
  const { status, terms, rulesEdition } = tournament;
  if (status === 'finished') throw new TournamentOver();
  if (status === 'cancelled') return [];

  const round = currentRound(tournament);
  const bye = round.find(({ second }) => !second);
  const isUnearned = bye && terms.format === 'swiss' && rulesEdition > 1 && !round.some(isPlayed);
  return [
    { type: 'TournamentCancelled', data: {} },
    ...(isUnearned ? [{ type: 'PairingsUndone', data: { pairings: [bye.id] } } as const] : []),
  ];
}

function isRoundOver(tournament: Tournament): boolean {
  const { terms, pairings } = tournament;
  if (terms.format === 'knockout') return !outcomesOf(tournament, pairings.length).includes(undefined);
  return currentRound(tournament).every((pairing) => isFinished(terms, pairing));
}

function requireRunning(tournament: Tournament): void {
  if (isOver(tournament)) throw new TournamentOver();
  if (tournament.status === 'open') throw new TournamentNotStarted();
}
