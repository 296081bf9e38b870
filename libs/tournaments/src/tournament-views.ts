import { Injectable } from '@nestjs/common';
import type * as Wire from '#contract';
import { nameText, timeControlOf } from '#contract';
import { streamOf, Texts } from '#event-store';
import { PairedGames } from '#games';
import { PlayerDirectory } from '#players';
import { recordedIdsOf } from './domain/recorded-games.js';
import type { LaterRoundsPlayed } from './domain/refusals.js';
import { gamesOver, isFinished, isForfeit, resultsOf, scoreOf, winnerOf } from './domain/results.js';
import { roundInPlay } from './domain/rounds.js';
import { warningOf } from './domain/settings.js';
import type { Standing } from './domain/standings.js';
import { gameIdOf, type Pairing, type Tournament } from './domain/tournament.js';
import { TOURNAMENT } from './tournament.aggregate.js';

export type Summary = Omit<Wire.Tournament, 'name'>;

/** Field by field, since Postgres reorders those of an event, and a reply's tag must not depend on whether that was read back. */
export function summaryOf(tournament: Tournament): Summary {
  const { id, version, status, terms, rulesEdition, rounds, entries, createdAt } = tournament;
  const { format, gamesPerPairing, columns, rows, connect, rated, openings } = terms;
  const { entry, venue, advance, showUpSeconds, breakSeconds, countResults } = terms;
  const clock = terms.clock && timeControlOf(terms.clock);
  const games = { format, gamesPerPairing, columns, rows, connect, clock, rated, openings };
  const conduct = { entry, venue, advance, showUpSeconds, breakSeconds, countResults, rulesEdition };
  const { breakEndsAt, isHeld, endedEarly } = tournament;
  const progress = { round: roundInPlay(tournament), rounds, breakEndsAt, isHeld, endedEarly };
  return {
    id,
    version,
    status,
    ...games,
    ...conduct,
    ...progress,
    warning: warningOf(tournament),
    entries: entries.length,
    createdAt,
  };
}

/** Adds to a tournament's parts what its events do not hold: names, and which games are there yet. */
@Injectable()
export class TournamentViews {
  constructor(
    private readonly texts: Texts,
    private readonly players: PlayerDirectory,
    private readonly games: PairedGames,
  ) {}

  async of(tournament: Tournament): Promise<Wire.Tournament> {
    return (await this.named([summaryOf(tournament)]))[0] as Wire.Tournament;
  }

  async named(summaries: readonly Summary[]): Promise<Wire.Tournament[]> {
    const names = await this.texts.read(
      summaries.map(({ id }) => ({ stream: streamOf(TOURNAMENT, id), version: 1 })),
    );
    return summaries.map((summary, index) => ({ name: names[index] ?? '', ...summary }));
  }

  /** For a past moment, the game that was then in play is left out. */
  async ofPairings(
    tournament: Tournament,
    pairings: readonly Pairing[],
    isPast = false,
  ): Promise<Wire.Pairing[]> {
    const gamesOf = (pairing: Pairing): string[] => {
      const length = isPast ? pairing.games.length : Math.max(pairing.games.length, gamesOver(pairing)) + 1;
      return Array.from({ length }, (_, game) => gameIdOf(tournament.id, pairing.id, game));
    };
    const started = await this.games.startedAmong(pairings.flatMap(gamesOf));
    const player = await this.players.refsOf(pairings.flatMap(({ first, second }) => [first, second]));

    return pairings.map((pairing) => {
      const { id, round, board, first, second } = pairing;
      const finished = isFinished(tournament.terms, pairing);
      const winner = finished && winnerOf(tournament, pairing);
      return {
        id,
        round,
        board,
        first: player(first),
        second: second ? player(second) : null,
        games: [...gamesOf(pairing).filter((gameId) => started.has(gameId)), ...recordedIdsOf(pairing)],
        score: scoreOf(pairing),
        results: resultsOf(pairing).map(({ score, forfeit, moves }) => ({
          score,
          forfeit,
          ...(moves?.length && { moves }),
        })),
        forfeit: isForfeit(pairing),
        finished,
        winner: winner ? (winner === first ? 'first' : 'second') : null,
      };
    });
  }

  /** The refusal, with the results that are at stake. */
  async ofUndoing({ code, message, tournament, played }: LaterRoundsPlayed): Promise<Error> {
    const pairings = await this.ofPairings(tournament, played);
    const nameOf = (player: Wire.PlayerRef | null): string => nameText(player ?? { name: null });
    const list = pairings.map(
      ({ round, first, second, score }) =>
        `round ${round}, ${nameOf(first)} ${String(score?.join('–'))} ${nameOf(second)}`,
    );
    return Object.assign(new Error(`${message} Send cascade: true to undo ${list.join('; ')}.`), {
      code,
      pairings,
    });
  }

  async ofStandings(standings: readonly Standing[]): Promise<Wire.TournamentStanding[]> {
    const player = await this.players.refsOf(standings.map(({ playerId }) => playerId));
    return standings.map(({ rank, playerId, ...figures }) => ({
      rank,
      player: player(playerId),
      ...figures,
    }));
  }
}
