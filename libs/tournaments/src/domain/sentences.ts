import { EARLY_ENDS, type TournamentTerms } from '#contract';
import { type Halves, isSameScore, type TournamentEvent, toScore, totalOf } from './events.js';
import { needsMore } from './results.js';
import { findAnyPairing, type Pairing, type Result, type Tournament } from './tournament.js';

// A webhook may pass a sentence on to the whole club, so it does not say that somebody is suspended.
const WHY_WITHDRAWN = {
  asked: '',
  forfeits: ', after two forfeits',
  departed: ', since their account could not play',
};

export type StoredEvent = TournamentEvent & { readonly version: number };

/** Those whom the sentence of an event names. `tournament` may be as of any time since. */
export function playersIn({ type, data }: TournamentEvent, tournament: Tournament): (string | null)[] {
  if ('playerId' in data) return [data.playerId];
  const ids = type === 'PairingsUndone' ? data.pairings : 'pairing' in data ? [data.pairing] : [];
  return ids
    .map((id) => findAnyPairing(tournament, id) as Pairing)
    .flatMap(({ first, second }) => [first, second]);
}

export function describeEvent(
  { type, data, version }: StoredEvent,
  tournament: Tournament,
  name: string,
  nameOf: (playerId: string) => string,
): string {
  function meeting(id: number): { first: string; second: string | null; where: string } {
    const { first, second, round } = findAnyPairing(tournament, id) as Pairing;
    return { first: nameOf(first), second: second && nameOf(second), where: `in round ${round} of ${name}` };
  }
  function result(id: number, halves: Halves, how: string): string {
    const [{ first, second, where }, [own, other]] = [meeting(id), toScore(halves)];
    return second
      ? `${first} ${own}, ${second} ${other}${how}, ${where}.`
      : `${first} gets ${own} for a bye, ${where}.`;
  }

  switch (type) {
    case 'TournamentCreated':
      return `${name} is open.`;
    case 'SettingsChanged':
      return `The settings of ${name} are changed: ${Object.entries(data).sort().map(describeSetting).join(', ')}.`;
    case 'TournamentRenamed':
      return `${name} was renamed.`;
    case 'PlayerEntered':
      return `${nameOf(data.playerId)} has entered ${name}.`;
    case 'PlayerWithdrawn':
      return `${nameOf(data.playerId)} is withdrawn from ${name}${WHY_WITHDRAWN[data.reason]}.`;
    case 'TournamentStarted':
      return `${name} has started, with ${data.seeds.length} players.`;
    case 'RoundPaired':
      return `Round ${data.round} of ${name} is paired.`;
    case 'BreakEnded':
      return `The break in ${name} is over.`;
    case 'RoundTakenBack':
      return `Round ${data.round} of ${name} is taken back.`;
    case 'PairingsUndone': {
      const undone = data.pairings
        .map(meeting)
        .map(({ first, second }) => (second ? `${first} against ${second}` : `the bye of ${first}`));
      return undone.length > 0 ? `Undone in ${name}: ${undone.join('; ')}.` : `${name} goes on.`;
    }
    case 'GameScored': {
      if (data.halves) return result(data.pairing, data.halves, data.forfeit ? ' by forfeit' : '');
      const { first, second, where } = meeting(data.pairing);
      return `A game of ${first} and ${String(second)} does not count, ${where}.`;
    }
    case 'ResultSet': {
      const { first, second, where } = meeting(data.pairing);
      const results = (data.games ?? [data]).map(({ halves }) => ({
        score: toScore(halves),
        forfeit: data.forfeit,
      }));
      const before = findAnyPairing(tournament, data.pairing)?.replaced?.[version] ?? [];
      const was = beginsWith(results, before)
        ? ''
        : ` It was ${totalOf(before)
            .slice(0, second ? 2 : 1)
            .join('–')}${detailOf(before)}.`;
      if (results.length === 0)
        return data.repeated
          ? `No result is set for ${first} and ${String(second)}, ${where}.`
          : `The result that was set for ${first} and ${String(second)} is taken away, ${where}.${was}`;

      const done = data.repeated ? 'confirmed' : was ? 'corrected' : 'set';
      const soFar = data.games && needsMore(tournament.terms, results) ? ' so far' : '';
      return `Result ${done}: ${result(data.pairing, data.halves, soFar + detailOf(results))}${was}`;
    }
    case 'PairingForfeited':
      return result(
        data.pairing,
        [data.games * data.halves[0], data.games * data.halves[1]],
        ' by forfeit, after a withdrawal',
      );
    case 'TournamentFinished': {
      const why = data.reason ?? tournament.endedEarly;
      return `${name} is finished.${why ? ` ${EARLY_ENDS[why]}` : ''}`;
    }
    case 'TournamentCancelled':
      return `${name} is cancelled.`;
  }
}

function beginsWith(results: readonly Result[], start: readonly Result[]): boolean {
  return start.every(
    ({ score, forfeit }, place) =>
      isSameScore(score, results[place]?.score) && forfeit === results[place]?.forfeit,
  );
}

/** What a total does not say. */
function detailOf(results: readonly Result[]): string {
  const how = ({ forfeit }: Result): string => (forfeit ? ' by forfeit' : '');
  if (results.length === 1) return results.map(how).join('');
  return ` (${results.map((game) => game.score.join('–') + how(game)).join(', ')})`;
}

function describeSetting([setting, value]: [string, TournamentTerms[keyof TournamentTerms]]): string {
  if (value === null) return `${setting} none`;
  if (typeof value !== 'object') return `${setting} ${String(value)}`;
  const most = value.maxSeconds ? ` up to ${value.maxSeconds} s` : '';
  return `${setting} ${value.initialSeconds} s + ${value.incrementSeconds} s${most}`;
}
