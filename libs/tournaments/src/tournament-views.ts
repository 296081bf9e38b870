import { Injectable } from '@nestjs/common';
import type * as Wire from '#contract';
import { streamOf, Texts } from '#event-store';
import { PairedGames } from '#games';
import { PlayerDirectory } from '#players';
import { isFinished, isForfeit, scoreOf } from './domain/results.js';
import type { Standing } from './domain/standings.js';
import { gameIdOf, type Pairing, roundOf, type Tournament } from './domain/tournament.js';
import { TOURNAMENT } from './tournament.aggregate.js';

export type Summary = Omit<Wire.Tournament, 'name'>;

/** Field by field, since Postgres reorders those of an event, and a reply's tag must not depend on whether that was read back. */
export function summaryOf({
  id,
  version,
  status,
  terms,
  rounds,
  pairings,
  entries,
  createdAt,
}: Tournament): Summary {
  const { format, gamesPerPairing, columns, rows, connect, rated, entry, venue, advance, showUpSeconds } =
    terms;
  const clock = terms.clock && {
    initialSeconds: terms.clock.initialSeconds,
    incrementSeconds: terms.clock.incrementSeconds,
  };
  const settings = {
    format,
    gamesPerPairing,
    columns,
    rows,
    connect,
    clock,
    rated,
    entry,
    venue,
    advance,
    showUpSeconds,
  };
  return {
    id,
    version,
    status,
    ...settings,
    round: pairings.length,
    rounds,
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

  async ofPairings(tournament: Tournament, pairings: readonly Pairing[]): Promise<Wire.Pairing[]> {
    const gamesOf = ({ id, games }: Pairing): string[] =>
      [...games, undefined].map((_, game) => gameIdOf(tournament.id, id, game));
    const started = await this.games.startedAmong(pairings.flatMap(gamesOf));
    const player = await this.playersAmong(pairings.flatMap(({ first, second }) => [first, second]));

    return pairings.map((pairing) => ({
      id: pairing.id,
      round: roundOf(tournament, pairing.id),
      first: player(pairing.first),
      second: pairing.second ? player(pairing.second) : null,
      games: gamesOf(pairing).filter((id) => started.has(id)),
      score: scoreOf(pairing),
      forfeit: isForfeit(pairing),
      finished: isFinished(tournament.terms, pairing),
    }));
  }

  async ofStandings(standings: readonly Standing[]): Promise<Wire.TournamentStanding[]> {
    const player = await this.playersAmong(standings.map(({ playerId }) => playerId));
    return standings.map(({ rank, playerId, ...figures }) => ({
      rank,
      player: player(playerId),
      ...figures,
    }));
  }

  private async playersAmong(ids: readonly (string | null)[]): Promise<(id: string) => Wire.PlayerRef> {
    const names = await this.players.namesOf(ids);
    return (id) => ({ id, name: names.get(id) ?? null });
  }
}
