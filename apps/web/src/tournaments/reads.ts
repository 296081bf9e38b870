import { useEffect } from 'preact/hooks';
import type { FourfoldClient, Page, PageRequest, Pairing, Tournament, TournamentStanding } from '#client';
import { allItems } from '#contract';
import { refreshSoon } from '../state/cache.js';
import { useStream } from '../state/streams.js';
import { type Read, useRead } from '../state/use-read.js';

const PAGE = 500;

/** More pairings than this are not read again for every result. */
const MAX_LIVE_PAIRINGS = 1500;

/** No message tells that a pairing's game has been created. */
const AWAIT_GAME_MS = 1000;

function readAll<Item>(read: (page: PageRequest) => Promise<Page<Item>>): Promise<Item[]> {
  return allItems((cursor) => read({ limit: PAGE, cursor }));
}

export function readPairings(
  client: FourfoldClient,
  id: string,
  filter?: { round?: number; player?: string },
): Promise<Pairing[]> {
  return readAll((page) => client.pairings(id, { ...page, ...filter }));
}

/** Follows it, and has everything under its key read again when it changes. */
export function useTournament(id: string): Read<Tournament> {
  useStream(id, {
    watch: (client, options) => client.watchTournament(id, options),
    onUpdate: () => refreshSoon('tournament', id),
  });
  return useRead(['tournament', id], (client) => client.tournament(id));
}

export function useStandings({ id }: Tournament, player?: string): Read<TournamentStanding[]> {
  return useRead(['tournament', id, 'standings', player], (client) =>
    readAll((page) => client.standings(id, { ...page, player })),
  );
}

export function useRound(tournament: Tournament, round: number): Read<Pairing[]> {
  return usePairings(tournament, { round });
}

export function usePairings(
  tournament: Tournament,
  filter: { round?: number; player?: string },
): Read<Pairing[]> {
  const { id, status, venue, breakEndsAt } = tournament;
  const key = ['tournament', id, 'some-pairings', filter.round, filter.player];
  const read = useRead(key, (client) => readPairings(client, id, filter));

  const isAwaited =
    status === 'running' &&
    venue === 'online' &&
    !breakEndsAt &&
    read.value?.some((pairing) => pairing.round === tournament.round && lacksGame(pairing));
  useEffect(() => {
    const timer = isAwaited ? setInterval(() => refreshSoon(...key), AWAIT_GAME_MS) : undefined;
    return () => clearInterval(timer);
  }, [isAwaited, ...key]);
  return read;
}

function lacksGame({ finished, games, results }: Pairing): boolean {
  return !finished && games.length <= results.length;
}

export function useAllPairings({ id, entries, round, status, format }: Tournament): Read<Pairing[]> {
  const isLive = format === 'knockout' || (entries * round) / 2 <= MAX_LIVE_PAIRINGS;
  return useRead(isLive ? ['tournament', id, 'pairings'] : ['all-pairings', id, round, status], (client) =>
    readPairings(client, id),
  );
}
