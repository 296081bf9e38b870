import type { TournamentStanding } from '#contract';
import { roundsSurvived } from './bracket.js';
import { type PlayerRecord, recordsOf, sum } from './records.js';
import { resultsOf, scoreOf } from './results.js';
import { tieBreaksAmong } from './tie-breaks.js';
import type { Tournament } from './tournament.js';

export interface Standing extends Omit<TournamentStanding, 'player'> {
  readonly playerId: string;
}

interface Row {
  readonly record: PlayerRecord;
  readonly figures: Omit<Standing, 'rank'>;
}

/** Splits players who are level so far, best first. */
type Criterion = (level: Row[]) => Row[][];

/** Best first, and by seed among those who share a rank. */
export function standingsOf(tournament: Tournament): Standing[] {
  const records = recordsOf(tournament);
  const tieBreaksOf = tieBreaksAmong(records, tournament.terms);
  const rows = records.map((record) => {
    const { playerId, score, withdrawn } = record;
    return { record, figures: { playerId, score, ...tallyOf(record), ...tieBreaksOf(record), withdrawn } };
  });

  const standings: Standing[] = [];
  for (const level of criteriaOf(tournament).reduce((levels, split) => levels.flatMap(split), [rows])) {
    const rank = standings.length + 1;
    standings.push(...level.map(({ figures }) => ({ rank, ...figures })));
  }
  return standings;
}

function criteriaOf(tournament: Tournament): Criterion[] {
  const most =
    (figure: 'score' | 'wins' | 'buchholzCut1' | 'buchholz' | 'sonnebornBerger'): Criterion =>
    (level) =>
      splitBy(level, ({ figures }) => figures[figure]);
  switch (tournament.terms.format) {
    case 'swiss':
      return [most('score'), most('buchholzCut1'), most('buchholz'), most('sonnebornBerger')];
    case 'round-robin':
      return [most('score'), byDirectEncounter, most('sonnebornBerger'), most('wins')];
    case 'knockout':
      return [(level) => splitBy(level, ({ record }) => roundsSurvived(tournament, record))];
  }
}

function splitBy(rows: Row[], valueOf: (row: Row) => number): Row[][] {
  const levels = new Map<number, Row[]>();
  for (const row of rows) {
    const value = valueOf(row);
    if (!levels.get(value)?.push(row)) levels.set(value, [row]);
  }
  return [...levels].sort(([a], [b]) => b - a).map(([, level]) => level);
}

/** By their games with each other, once all of those are played, and then again among any who are still level. */
function byDirectEncounter(level: Row[]): Row[][] {
  const ids = new Set<string | null>(level.map(({ record }) => record.playerId));
  const mutual = ({ record }: Row): number[] =>
    record.rounds
      .filter(({ opponent, pairing }) => ids.has(opponent) && pairing && scoreOf(pairing))
      .map(({ points }) => points);
  if (level.some((row) => mutual(row).length < level.length - 1)) return [level];

  const levels = splitBy(level, (row) => sum(mutual(row)));
  return levels.length > 1 ? levels.flatMap(byDirectEncounter) : levels;
}

/** A result that was set does not tell its games, so it has as few draws as its score allows. */
function tallyOf({ rounds }: PlayerRecord): Pick<Standing, 'played' | 'wins' | 'draws' | 'losses'> {
  const scores = rounds.flatMap(({ pairing, opponent, seat }) =>
    (pairing && opponent ? resultsOf(pairing) : []).map(({ score }) => ({
      own: score[seat],
      other: score[seat === 0 ? 1 : 0],
    })),
  );
  const wins = sum(scores.map(({ own }) => Math.floor(own)));
  const draws = scores.filter(({ own }) => !Number.isInteger(own)).length;
  const losses = sum(
    scores.map(({ own, other }) => (own === 0 ? Math.max(1, Math.floor(other)) : Math.floor(other))),
  );
  return { played: wins + draws + losses, wins, draws, losses };
}
