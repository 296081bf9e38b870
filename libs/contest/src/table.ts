import { FAULT_KINDS, type FaultKind } from './fault.js';
import { fitRatings, type Rating } from './ratings.js';
import type { Encounter } from './schedule.js';

interface Tally {
  readonly name: string;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  /** 1 for a win, and a half for a draw. */
  score: number;
  readonly faults: Record<FaultKind, number>;
}

export type Standing = Tally & Rating;

export interface Contest {
  /** Best first. */
  readonly standings: readonly Standing[];
  /** In that order: the score of each against each, or `null` if they have not met. */
  readonly crossTable: readonly (readonly (number | null)[])[];
  /** How many games the ratings leave out, because they only repeated others. */
  readonly repeats: number;
}

const POINTS = { first: 1, draw: 0.5, second: 0 };

/** The encounters may come in any order. */
export function contestOf(names: readonly string[], played: readonly Encounter[]): Contest {
  const encounters = played.toSorted((a, b) => a.index - b.index);
  const tallies = names.map(emptyTally);
  const scores = names.map(() => names.map((): number | null => null));

  for (const { pair, games } of encounters)
    for (const [side, { winner, fault }] of games.entries())
      for (const seat of [0, 1]) {
        const [own, other] = (seat === side ? pair : [pair[1], pair[0]]) as [number, number];
        const points = seat === 0 ? POINTS[winner] : 1 - POINTS[winner];
        const [tally, row] = [tallies[own] as Tally, scores[own] as (number | null)[]];
        row[other] = (row[other] ?? 0) + points;
        tally.games++;
        tally.score += points;
        tally[points === 0.5 ? 'draws' : points === 1 ? 'wins' : 'losses']++;
        if (fault && points === 0) tally.faults[FAULT_KINDS[fault.name]]++;
      }

  const telling = withoutRepeats(encounters);
  const observations = telling.map(({ pair, games }) => ({
    pair,
    points: POINTS[games[0].winner] + 1 - POINTS[games[1].winner],
  }));
  const ratings = fitRatings(names.length, observations, anchorsAmong(tallies));
  const order = tallies
    .map(({ faults, ...tally }, program) => ({
      program,
      standing: { ...tally, ...rounded(ratings[program] as Rating), faults },
    }))
    .sort(({ standing: a }, { standing: b }) => shareOf(b) - shareOf(a) || b.elo - a.elo);
  return {
    standings: order.map(({ standing }) => standing),
    crossTable: order.map((own) => order.map((other) => scores[own.program]?.[other.program] ?? null)),
    repeats: 2 * (encounters.length - telling.length),
  };
}

function emptyTally(name: string): Tally {
  return {
    name,
    games: 0,
    wins: 0,
    draws: 0,
    losses: 0,
    score: 0,
    faults: { illegal: 0, timeout: 0, crash: 0 },
  };
}

function shareOf({ score, games }: Tally): number {
  return games > 0 ? score / games : -1;
}

/** A broken program's rating is far off and vague. In the average, it would move and blur everybody else's. */
function anchorsAmong(tallies: readonly Tally[]): number[] {
  const all = tallies.map((_, program) => program);
  const working = all.filter((program) => {
    const { faults, games } = tallies[program] as Tally;
    return 2 * (faults.illegal + faults.timeout + faults.crash) < games;
  });
  return working.length > 1 ? working : all;
}

/** If two programs play the same two games whenever they have an opening, all but the first time tell nothing. */
function withoutRepeats(encounters: readonly Encounter[]): Encounter[] {
  const alike = new Map<string, Encounter[]>();
  for (const encounter of encounters) {
    const key = `${encounter.pair.join()} ${encounter.opening.join()}`;
    if (!alike.get(key)?.push(encounter)) alike.set(key, [encounter]);
  }
  const movesOf = ({ games }: Encounter): string => games.map(({ moves }) => moves.join()).join(' ');
  return [...alike.values()].flatMap((all) => (new Set(all.map(movesOf)).size === 1 ? all.slice(0, 1) : all));
}

function rounded({ elo, eloLow, eloHigh }: Rating): Rating {
  const round = (value: number): number => Math.round(10 * value) / 10 + 0;
  return { elo: round(elo), eloLow: round(eloLow), eloHigh: round(eloHigh) };
}
