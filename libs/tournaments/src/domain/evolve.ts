import { type NewPairing, RULES_EDITION, toScore, type TournamentEvent } from './events.js';
import {
  currentRound,
  type Entry,
  findPairing,
  type Pairing,
  roundOf,
  type Tournament,
} from './tournament.js';

export function evolve(
  tournament: Tournament | undefined,
  event: TournamentEvent & { version: number; at: string },
): Tournament {
  const { version, at } = event;
  if (event.type !== 'TournamentCreated')
    return {
      ...(tournament as Tournament),
      ...changeBy(event, tournament as Tournament),
      version,
      changedAt: at,
    };

  const { tournamentId: id, ...terms } = event.data;
  return {
    id,
    version,
    terms,
    rulesEdition: RULES_EDITION,
    status: 'open',
    entries: [],
    rounds: terms.rounds,
    pairings: [],
    createdAt: at,
    changedAt: at,
  };
}

function changeBy(
  event: Exclude<TournamentEvent, { type: 'TournamentCreated' }>,
  tournament: Tournament,
): Partial<Tournament> {
  const { entries, pairings, status } = tournament;

  switch (event.type) {
    case 'PlayerEntered':
      return { entries: withEntry(entries, { playerId: event.data.playerId, withdrawn: false }) };

    case 'PlayerWithdrawn': {
      const { playerId } = event.data;
      if (status === 'open') return { entries: entries.filter((entry) => entry.playerId !== playerId) };
      return { entries: withEntry(entries, { playerId, withdrawn: true }) };
    }
    case 'TournamentStarted':
      return {
        status: 'running',
        rulesEdition: event.data.rulesEdition,
        rounds: event.data.rounds,
        entries: event.data.seeds.map((playerId) => ({ playerId, withdrawn: false })),
      };

    case 'RoundPaired': {
      const lastId = currentRound(tournament).at(-1)?.id ?? 0;
      return {
        pairings: [
          ...pairings,
          event.data.pairings.map((pairing, index) => paired(pairing, lastId + index + 1)),
        ],
      };
    }
    case 'GameScored': {
      const { pairing, game, gameVersion, halves, forfeit } = event.data;
      const scored = { gameVersion, score: halves && toScore(halves), forfeit };
      return withPairing(tournament, pairing, ({ games }) => ({ games: games.toSpliced(game, 1, scored) }));
    }
    case 'ResultSet': {
      const { pairing, halves, forfeit } = event.data;
      return withPairing(tournament, pairing, () => ({ result: { score: toScore(halves), forfeit } }));
    }
    case 'TournamentFinished':
      return { status: 'finished' };

    case 'TournamentCancelled':
      return { status: 'cancelled' };

    default:
      throw new Error(`A tournament cannot fold ${(event as TournamentEvent).type}.`);
  }
}

function withEntry(entries: readonly Entry[], entry: Entry): Entry[] {
  const index = entries.findIndex(({ playerId }) => playerId === entry.playerId);
  return index < 0 ? [...entries, entry] : entries.with(index, entry);
}

function paired({ first, second, halves }: NewPairing, id: number): Pairing {
  return {
    id,
    first,
    second,
    games: [],
    ...(halves && { result: { score: toScore(halves), forfeit: second !== null } }),
  };
}

function withPairing(
  tournament: Tournament,
  id: number,
  change: (pairing: Pairing) => Partial<Pairing>,
): Partial<Tournament> {
  const old = findPairing(tournament, id) as Pairing;
  const index = roundOf(tournament, id) - 1;
  const round = tournament.pairings[index] as Pairing[];
  return {
    pairings: tournament.pairings.with(index, round.with(round.indexOf(old), { ...old, ...change(old) })),
  };
}
