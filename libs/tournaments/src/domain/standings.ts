import type { TieBreak, TournamentStanding } from '#contract';
import { bestRankOf, roundsSurvived } from './bracket.js';
import { leaversAmong } from './leavers.js';
import { type PlayerRecord, recordsOf, sum, withoutOpponents } from './records.js';
import { isFinished, resultsOf, scoreOf } from './results.js';
import { tieBreaksAmong } from './tie-breaks.js';
import type { Pairing, Tournament } from './tournament.js';

export interface Standing extends Omit<TournamentStanding, 'player'> {
  readonly playerId: string;
}

interface Row {
  readonly record: PlayerRecord;
  readonly hasLeftEarly: boolean;
  readonly figures: Omit<Standing, 'rank' | 'decidedBy'>;
}

interface Criterion {
  readonly tieBreak: TieBreak | null;
  /** Splits players who are level so far, best first. */
  readonly split: (level: Row[]) => Row[][];
}

/** Players who share a rank, and what put them above the next. */
interface Level {
  readonly rows: Row[];
  readonly decidedBy: TieBreak | null;
}

/** Best first, and by seed among those who share a rank. */
export function standingsOf(tournament: Tournament): Standing[] {
  const whole = recordsOf(tournament);
  const leavers = leaversAmong(whole, tournament);
  const records = whole.map((record) => withoutOpponents(record, leavers));
  const tieBreaksOf = tieBreaksAmong(records, tournament);
  const rows = records.map((record) => {
    const { playerId, score, withdrawn } = record;
    const figures = { playerId, score, ...tallyOf(record), ...tieBreaksOf(record), withdrawn };
    return { record, hasLeftEarly: leavers.has(playerId), figures };
  });

  const standings: Standing[] = [];
  for (const level of levelsOf({ rows, decidedBy: null }, criteriaOf(tournament))) {
    const rank = Math.max(standings.length + 1, bestRankOf(tournament));
    for (const row of level.rows)
      standings.push({ rank, ...row.figures, decidedBy: row === level.rows.at(-1) ? level.decidedBy : null });
  }
  return standings;
}

function levelsOf(level: Level, [criterion, ...later]: readonly Criterion[]): Level[] {
  if (!criterion) return [level];
  return criterion
    .split(level.rows)
    .flatMap((rows, index, { length }) =>
      levelsOf({ rows, decidedBy: index < length - 1 ? criterion.tieBreak : level.decidedBy }, later),
    );
}

function criteriaOf(tournament: Tournament): Criterion[] {
  const { terms, rulesEdition } = tournament;
  const by = (valueOf: (row: Row) => number, tieBreak: TieBreak | null = null): Criterion => ({
    tieBreak,
    split: (level) => splitBy(level, valueOf),
  });
  const most = (figure: Exclude<TieBreak, 'directEncounter'>): Criterion =>
    by(({ figures }) => figures[figure], figure);
  const score = by(({ figures }) => figures.score);
  const isPlayed = (pairing: Pairing): boolean =>
    scoreOf(pairing) !== null && (rulesEdition === 1 || isFinished(terms, pairing));

  switch (terms.format) {
    case 'swiss':
      return [score, most('buchholzCut1'), most('buchholz'), most('sonnebornBerger')];
    case 'round-robin':
      return [
        by(({ hasLeftEarly }) => Number(!hasLeftEarly)),
        score,
        { tieBreak: 'directEncounter', split: (level) => byDirectEncounter(level, isPlayed) },
        most('sonnebornBerger'),
        most('wins'),
      ];
    case 'knockout':
      return [by(({ record }) => roundsSurvived(tournament, record))];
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
function byDirectEncounter(level: Row[], isPlayed: (pairing: Pairing) => boolean): Row[][] {
  const ids = new Set<string | null>(level.map(({ record }) => record.playerId));
  const mutual = ({ record }: Row): number[] =>
    record.rounds
      .filter(({ opponent, pairing }) => ids.has(opponent) && pairing && isPlayed(pairing))
      .map(({ points }) => points);
  if (level.some((row) => mutual(row).length < level.length - 1)) return [level];

  const levels = splitBy(level, (row) => sum(mutual(row)));
  return levels.length > 1 ? levels.flatMap((rows) => byDirectEncounter(rows, isPlayed)) : levels;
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
