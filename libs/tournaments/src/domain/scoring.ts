import type { TournamentTerms } from '#contract';
import { isSameScore, toHalves, type TournamentEvent } from './events.js';
import { InvalidField, PairingNotFound, TournamentOver } from './refusals.js';
import { mostGames, pointsOfBye, resultsOf } from './results.js';
import {
  activePlayers,
  findPairing,
  isInCurrentRound,
  type Pairing,
  type Result,
  type ScoredGame,
  type Tournament,
} from './tournament.js';

export interface GameReport extends ScoredGame {
  readonly pairing: number;
  readonly game: number;
}

/** Takes word of a game as it stands. That may come twice, or late, so it never refuses. */
export function scoreGame(
  tournament: Tournament,
  { pairing: id, game, ...scored }: GameReport,
): TournamentEvent[] {
  const pairing = findPairing(tournament, id);
  if (!pairing || game > pairing.games.length) return [];
  const { gameVersion, score, forfeit } = scored;
  const known = pairing.games[game];
  if (known && (known.gameVersion > gameVersion || isSameScore(known.score, score))) return [];
  // The games that a cancellation calls off leave no mark.
  if (tournament.status === 'cancelled' && !known && !score) return [];

  return [
    {
      type: 'GameScored',
      data: { pairing: id, game, gameVersion, halves: score && toHalves(score), forfeit },
    },
    ...(forfeit && !pairing.result
      ? withdrawals(tournament, { ...pairing, games: pairing.games.toSpliced(game, 1, scored) })
      : []),
  ];
}

export function setResult(tournament: Tournament, id: number, result: Result): TournamentEvent[] {
  if (tournament.status === 'cancelled') throw new TournamentOver();
  const pairing = findPairing(tournament, id);
  if (!pairing) throw new PairingNotFound();
  requirePossible(result, pairing, tournament.terms);

  const { score, forfeit } = result;
  if (isSameScore(pairing.result?.score, score) && pairing.result?.forfeit === forfeit) return [];
  return [
    { type: 'ResultSet', data: { pairing: id, halves: toHalves(score), forfeit } },
    ...(forfeit ? withdrawals(tournament, { ...pairing, result }) : []),
  ];
}

function requirePossible({ score, forfeit }: Result, { second }: Pairing, terms: TournamentTerms): void {
  const [total, most] = [score[0] + score[1], mostGames(terms)];
  const isInHalves = score.every((points) => points >= 0 && Number.isInteger(2 * points));
  if (!isInHalves || total > most)
    throw new InvalidField(
      'score',
      `must be two numbers in half points, together at most ${most}, like [1, 0] or [0.5, 0.5]`,
    );
  if (!second && (score[1] > 0 || forfeit))
    throw new InvalidField('score', 'of a bye is for its one player, and is no forfeit');
  if (!second && total > pointsOfBye(terms))
    throw new InvalidField('score', `of a bye is at most ${pointsOfBye(terms)} in this tournament`);
  if (second && !Number.isInteger(total))
    throw new InvalidField('score', 'must add up to a whole number of games');
  if (terms.format === 'knockout' && score[0] === score[1] && total > 0 && total < most)
    throw new InvalidField(
      'score',
      `is level. In a knockout, play on until one leads or ${most} games are played, and set the total`,
    );
  if (forfeit && !score.includes(0))
    throw new InvalidField('score', 'of a forfeit must give 0 to whoever stayed away');
}

/** Those of this pairing, as it is about to be, who have now forfeited twice running. */
function withdrawals(tournament: Tournament, changed: Pairing): TournamentEvent[] {
  if (tournament.status !== 'running' || !isInCurrentRound(tournament, changed)) return [];
  const pairings = [...tournament.pairings.slice(0, -1).flat(), changed].filter(({ second }) => second);

  function hasForfeitedTwice(playerId: string): boolean {
    const forfeits = pairings.flatMap((pairing) => {
      const seat = [pairing.first, pairing.second].indexOf(playerId) as -1 | 0 | 1;
      return seat === -1 ? [] : resultsOf(pairing).map(({ score, forfeit }) => forfeit && score[seat] === 0);
    });
    return forfeits.at(-1) === true && forfeits.at(-2) === true;
  }
  return activePlayers(tournament)
    .filter((playerId) => [changed.first, changed.second].includes(playerId) && hasForfeitedTwice(playerId))
    .map((playerId) => ({ type: 'PlayerWithdrawn', data: { playerId, reason: 'forfeits' } }));
}
