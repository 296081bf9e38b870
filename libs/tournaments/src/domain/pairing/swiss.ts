import type { NewPairing } from '../events.js';
import { type PlayerRecord, type PlayerRound, recordsOf } from '../records.js';
import { isForfeit } from '../results.js';
import type { Tournament } from '../tournament.js';
import { lookAhead } from './look-ahead.js';
import { type Contender, swissRound } from './swiss-round.js';

/** The next round of a Swiss. It is empty if there can be none. */
export function pairSwiss(tournament: Tournament): NewPairing[] {
  const records = recordsOf(tournament).filter(({ withdrawn }) => !withdrawn);
  if (tournament.rulesEdition === 1)
    return swissRound(records.map((record) => contenderOf(record, record.rounds)));
  if (records.length < 2) return [];

  const fields = fieldsOf(records);
  const rounds = Number(tournament.rounds);
  // While each can still meet half of the field, a round exists (Dirac). With twice as many players as rounds, that holds to the end.
  const planned =
    records.length < 2 * rounds ? lookAhead(fields, rounds - tournament.pairings.length) : undefined;
  return (
    planned ??
    fields.reduce<NewPairing[]>((round, field) => (round.length > 0 ? round : swissRound(field)), [])
  );
}

/** The players under all the rules on forfeits, and then under fewer, since those give way before a round is lost. */
function fieldsOf(records: readonly PlayerRecord[]): Contender[][] {
  const loosest = (record: PlayerRecord): Contender =>
    contenderOf(
      record,
      record.rounds.filter((round) => !isForfeited(round)),
    );

  const noByeAfterForfeitWin = (record: PlayerRecord): Contender => {
    const contender = loosest(record);
    const hasWonByForfeit = record.rounds.some((round) => isForfeited(round) && round.points > 0);
    return { ...contender, mayHaveBye: contender.mayHaveBye && !hasWonByForfeit };
  };

  const noThirdAttempt = (record: PlayerRecord): Contender => {
    const contender = noByeAfterForfeitWin(record);
    const missed = record.rounds.filter(isForfeited).map(({ opponent }) => String(opponent));
    const missedTwice = missed.filter((opponent, index) => missed.indexOf(opponent) < index);
    return { ...contender, met: new Set([...contender.met, ...missedTwice]) };
  };

  return [noThirdAttempt, noByeAfterForfeitWin, loosest].map((rules) => records.map(rules));
}

function isForfeited({ pairing }: PlayerRound): boolean {
  return pairing !== undefined && isForfeit(pairing);
}

function contenderOf({ playerId, score }: PlayerRecord, rounds: readonly PlayerRound[]): Contender {
  const meetings = rounds.filter(({ opponent }) => opponent);
  return {
    playerId,
    score,
    met: new Set(meetings.map(({ opponent }) => String(opponent))),
    mayHaveBye: !rounds.some(({ pairing, opponent }) => pairing && !opponent),
    sides: meetings.map(({ seat }) => (seat === 0 ? 1 : -1)),
  };
}
