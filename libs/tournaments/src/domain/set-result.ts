import type { TournamentTerms } from '#contract';
import { outcomeOf, pathFrom, seatedFrom } from './bracket.js';
import { isSameScore, type Score, toHalves, totalOf, type TournamentEvent } from './events.js';
import { after } from './evolve.js';
import { returns, withdrawals } from './forfeits.js';
import { InvalidField, LaterRoundsPlayed, PairingNotFound, TournamentOver } from './refusals.js';
import { isFinished, isPlayed, mostGames, needsMore, pointsOfBye } from './results.js';
import { findPairing, type Pairing, type Result, type SetGame, type Tournament } from './tournament.js';

/** A total, or the pairing's games so far. */
export type GivenResult = (Result | { readonly games: readonly SetGame[] }) & {
  /** Allows it to undo played results of later rounds. */
  readonly cascade?: boolean;
  /** It comes with a note, which needs an event even if nothing changes. */
  readonly isNoted?: boolean;
};

/** `newId` gives the id for the game at a place in the pairing, if that is to be recorded. */
export function setResult(
  tournament: Tournament,
  id: number,
  given: GivenResult,
  newId: (place: number) => string,
): TournamentEvent[] {
  if (tournament.status === 'cancelled') throw new TournamentOver();
  const pairing = findPairing(tournament, id);
  if (!pairing) throw new PairingNotFound();

  const games = gamesOf(tournament, pairing, given)?.map((game, place) => {
    const old = pairing.result?.games?.[place];
    if (old && isSameGame(old, game)) return old;
    const { venue, countResults } = tournament.terms;
    return { ...game, ...(venue === 'board' && countResults && { gameId: newId(place) }) };
  });
  const { score, forfeit } = 'games' in given ? { score: totalOf(given.games), forfeit: false } : given;
  const listed = games && {
    games: games.map(({ score: own, forfeit: _, ...rest }) => ({ halves: toHalves(own), ...rest })),
  };
  const data = { pairing: id, halves: toHalves(score), forfeit, ...listed };
  if (isSetAlready(pairing, { score, forfeit }, games))
    return given.isNoted ? [{ type: 'ResultSet', data: { ...data, repeated: true } }] : [];

  const events: TournamentEvent[] = [{ type: 'ResultSet', data }];
  events.push(...undoWhatFollowed(after(tournament, events), id, given.cascade));
  const changed = after(tournament, events);
  return [...events, ...(forfeit ? withdrawals(changed, pairing) : []), ...returns(changed)];
}

/** None, for a total that does not tell them. The score of one game does, except in edition 1. */
function gamesOf(
  { terms, rulesEdition }: Tournament,
  pairing: Pairing,
  given: GivenResult,
): readonly SetGame[] | undefined {
  if ('games' in given) {
    requireGamesFit(given.games, pairing, terms);
    return given.games;
  }
  requirePossible(given, pairing, terms);
  const { score, forfeit } = given;
  const isOneGame = pairing.second && !forfeit && score[0] + score[1] === 1;
  return isOneGame && rulesEdition > 1 ? [{ score, forfeit }] : undefined;
}

/** A game that is given again without its moves keeps them. */
function isSameGame(old: SetGame, { score, moves = old.moves }: SetGame): boolean {
  return isSameScore(old.score, score) && String(old.moves ?? []) === String(moves ?? []);
}

function isSetAlready({ result }: Pairing, { score, forfeit }: Result, games?: readonly SetGame[]): boolean {
  if (!games) return !result?.games && isSameScore(result?.score, score) && result?.forfeit === forfeit;
  if (!result) return games.length === 0;
  return result.games?.length === games.length && result.games.every((game, place) => game === games[place]);
}

/** The tournament has the new result. In a knockout, if another player now goes on, the pairings on their way are undone. */
function undoWhatFollowed(tournament: Tournament, id: number, cascade = false): TournamentEvent[] {
  const { terms, status, pairings, rounds, rulesEdition } = tournament;
  const pairing = findPairing(tournament, id) as Pairing;

  if (terms.format !== 'knockout' || rulesEdition === 1) {
    const isPast = status === 'finished' || pairing.round < pairings.length;
    if (isPast && !isFinished(terms, pairing))
      throw new InvalidField('games', 'must decide the pairing, since its round is over');
    return [];
  }
  const outcome = outcomeOf(tournament, pairing);
  const stands =
    pairing.round === rounds ? outcome !== undefined : outcome === seatedFrom(tournament, pairing);
  const path = pathFrom(tournament, pairing);
  if (stands || (path.length === 0 && status === 'running')) return [];

  const played = path.filter(isPlayed);
  if (played.length > 0 && !cascade) throw new LaterRoundsPlayed(tournament, played);
  return [{ type: 'PairingsUndone', data: { pairings: path.map((later) => later.id) } }];
}

function requireGamesFit(games: readonly SetGame[], { second }: Pairing, terms: TournamentTerms): void {
  if (!second) throw new InvalidField('games', 'cannot be given for a bye');
  const decidedAfter = games.findIndex((_, count) => !needsMore(terms, games.slice(0, count)));
  if (decidedAfter >= 0)
    throw new InvalidField('games', `has too many. The pairing is over after game ${decidedAfter}`);
}

function requirePossible({ score, forfeit }: Result, { second }: Pairing, terms: TournamentTerms): void {
  const [total, most] = [score[0] + score[1], mostGames(terms)];
  if (!isInHalves(score) || total > most)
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
      `is level. In a knockout, play on until one leads or ${most} games are played. Until then, send games`,
    );
  if (forfeit && !score.includes(0))
    throw new InvalidField('score', 'of a forfeit must give 0 to whoever stayed away');
}

function isInHalves(score: Score): boolean {
  return score.every((points) => points >= 0 && Number.isInteger(2 * points));
}
