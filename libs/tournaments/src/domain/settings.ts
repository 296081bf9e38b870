import { MAX_ENTRIES, MAX_ROUND_ROBIN_ENTRIES, type TournamentTerms } from '#contract';
import { isClassic } from '#rules';
import type { TournamentEvent } from './events.js';
import { InvalidField, TournamentFull, TournamentOver, TournamentStarted } from './refusals.js';
import { activePlayers, isOver, type Tournament } from './tournament.js';

type Setting = keyof TournamentTerms;

const CHANGEABLE_AFTER_START: readonly Setting[] = ['advance', 'breakSeconds', 'rounds'];

export function create(tournamentId: string, terms: TournamentTerms): TournamentEvent[] {
  requireFit(terms);
  return [{ type: 'TournamentCreated', data: { ...terms, tournamentId } }];
}

/** A setting that is given as it stands is no change, and so is never refused. */
export function changeSettings(tournament: Tournament, given: Partial<TournamentTerms>): TournamentEvent[] {
  const { terms, status, entries, pairings } = tournament;
  // A Swiss's number of rounds goes with its format.
  const wanted =
    given.format && given.format !== 'swiss' ? { ...given, rounds: given.rounds ?? null } : given;
  const changed = (Object.keys(wanted) as Setting[]).filter((setting) =>
    isChange(tournament, setting, wanted),
  );
  if (changed.length === 0) return [];
  const changes: Partial<TournamentTerms> = Object.fromEntries(
    changed.map((setting) => [setting, wanted[setting]]),
  );

  if (isOver(tournament)) throw new TournamentOver();
  const fixed = changed.find((setting) => !CHANGEABLE_AFTER_START.includes(setting));
  if (status === 'running' && fixed) throw new TournamentStarted(`Its ${fixed} can no longer be changed.`);
  requireFit({ ...terms, ...changes });
  if (
    status === 'running' &&
    changed.includes('rounds') &&
    Number(changes.rounds) < Math.max(1, pairings.length)
  )
    throw new InvalidField(
      'rounds',
      `must be at least ${Math.max(1, pairings.length)}, since so many are paired`,
    );
  if (entries.length > mostEntries({ ...terms, ...changes }))
    throw new TournamentFull(MAX_ROUND_ROBIN_ENTRIES);

  return [{ type: 'SettingsChanged', data: changes }];
}

export function mostEntries({ format }: TournamentTerms): number {
  return format === 'round-robin' ? MAX_ROUND_ROBIN_ENTRIES : MAX_ENTRIES;
}

/** How many it takes for all to meet. With an odd number of players, each has a bye as well. */
export function roundsForAll(players: number): number {
  return players - 1 + (players % 2);
}

export function warningOf(tournament: Tournament): string | null {
  return tournament.terms.format === 'round-robin' ? unequalGames(tournament) : tooManyRounds(tournament);
}

function unequalGames({ pairings: [firstRound], status, endedEarly }: Tournament): string | null {
  if (!firstRound?.some(({ second }) => !second)) return null;
  if (status === 'running')
    return 'If it is finished early, those who have had their bye will have met one opponent fewer than the others, and a bye gives no points.';
  return endedEarly && 'Those who had a bye have met one opponent fewer than the others.';
}

function tooManyRounds(tournament: Tournament): string | null {
  const { terms, rounds } = tournament;
  const players = activePlayers(tournament).length;
  const field = Math.max(2, tournament.entries.length);
  if (terms.format !== 'swiss' || isOver(tournament) || players < 2 || Number(rounds) <= roundsForAll(field))
    return null;
  return `There are more rounds than opponents. With ${field} players it ends after round ${roundsForAll(field)}, and not ${String(rounds)}.`;
}

function isChange(
  { terms, rounds }: Tournament,
  setting: Setting,
  wanted: Partial<TournamentTerms>,
): boolean {
  if (wanted[setting] === undefined || (setting === 'rounds' && wanted.rounds === rounds)) return false;
  if (setting !== 'clock' || !wanted.clock || !terms.clock) return wanted[setting] !== terms[setting];
  return (
    JSON.stringify(Object.entries(wanted.clock).sort()) !== JSON.stringify(Object.entries(terms.clock).sort())
  );
}

function requireFit(terms: TournamentTerms): void {
  const { rounds, format, gamesPerPairing, openings } = terms;
  if (gamesPerPairing > 1 && gamesPerPairing % 2 === 1)
    throw new InvalidField(
      'gamesPerPairing',
      'must be 1 or an even number, so that each player begins as many',
    );
  if (rounds !== null && format !== 'swiss')
    throw new InvalidField('rounds', 'is only for a Swiss. In another format it follows from the entries');
  const unmet = openings === 'balanced' && unmetForOpenings(terms);
  if (unmet) throw new InvalidField('openings', `can be balanced only ${unmet}`);
}

function unmetForOpenings(terms: TournamentTerms): string | undefined {
  if (!isClassic(terms)) return 'on 7 columns by 6 rows, with 4 in a line to win';
  if (terms.venue === 'board') return 'online, and not at real boards';
  return terms.gamesPerPairing === 1
    ? 'with an even gamesPerPairing, since each is played from both sides'
    : undefined;
}
