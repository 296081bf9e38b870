import type { EarlyEnd } from '#contract';
import { RULES_EDITION, toScore, type TournamentEvent } from './events.js';
import { fitted, needsMore, resultsOf } from './results.js';
import { activePlayers, type Entry, findPairing, type Pairing, type Tournament } from './tournament.js';

type Data<Type> = Extract<TournamentEvent, { type: Type }>['data'];

export function evolve(
  tournament: Tournament | undefined,
  event: TournamentEvent & { version: number; at: string },
): Tournament {
  const { version, at } = event;
  if (event.type !== 'TournamentCreated')
    return {
      ...(tournament as Tournament),
      ...changeBy(event, tournament as Tournament, at),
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
    undone: [],
    breakEndsAt: null,
    isHeld: false,
    endedEarly: null,
    createdAt: at,
    changedAt: at,
  };
}

/** For a decision whose later events depend on its earlier ones. */
export function after(tournament: Tournament, events: readonly TournamentEvent[]): Tournament {
  const { version, changedAt: at } = tournament;
  return events.reduce((state, event) => evolve(state, { ...event, version, at }), tournament);
}

function changeBy(
  event: Exclude<TournamentEvent, { type: 'TournamentCreated' }>,
  tournament: Tournament,
  at: string,
): Partial<Tournament> {
  const { entries, pairings, status } = tournament;

  switch (event.type) {
    case 'SettingsChanged':
      return withSettings(tournament, event.data, at);

    case 'TournamentRenamed':
      return {};

    case 'PlayerEntered':
      return {
        entries: withEntry(entries, { playerId: event.data.playerId, withdrawn: false, enteredAt: at }),
      };

    case 'PlayerWithdrawn': {
      const { playerId, reason } = event.data;
      if (status === 'open') return { entries: entries.filter((entry) => entry.playerId !== playerId) };
      const why = reason === 'forfeits' && { forfeitedOutIn: pairings.length };
      return { entries: withEntry(entries, { playerId, withdrawn: true, ...why }) };
    }
    case 'TournamentStarted': {
      const { seeds, rounds, edition: rulesEdition } = event.data;
      const byId = new Map(entries.map((entry) => [entry.playerId, entry]));
      return { status: 'running', rulesEdition, rounds, entries: seeds.map((id) => byId.get(id) as Entry) };
    }
    case 'RoundPaired':
      return withRound(tournament, event.data, at);

    case 'BreakEnded':
      return { breakEndsAt: null };

    case 'RoundTakenBack': {
      const undone = tournament.undone.concat(pairings.at(-1) as Pairing[]);
      return { pairings: pairings.slice(0, -1), undone, isHeld: true, breakEndsAt: null };
    }
    case 'PairingsUndone':
      return {
        ...without(tournament, new Set(event.data.pairings)),
        ...(status === 'finished' && { status: 'running', endedEarly: null }),
      };

    case 'GameScored': {
      const { pairing, game, gameVersion, halves, forfeit } = event.data;
      const scored = { gameVersion, score: halves && toScore(halves), forfeit };
      return withPairing(tournament, pairing, ({ games }) => ({
        games: Array.from({ length: Math.max(games.length, game + 1) }, (_, index) =>
          index === game ? scored : (games[index] ?? null),
        ),
      }));
    }
    case 'ResultSet':
      if (event.data.repeated) return {};
      return withPairing(tournament, event.data.pairing, (old) => ({
        result: resultOf(tournament, event.data),
        forfeited: undefined,
        replaced: { ...old.replaced, [tournament.version + 1]: resultsOf(old) },
      }));

    case 'PairingForfeited': {
      const { pairing, games, halves } = event.data;
      const forfeited = Array.from({ length: games }, () => ({ score: toScore(halves), forfeit: true }));
      return withPairing(tournament, pairing, () => ({ forfeited }));
    }
    case 'TournamentFinished':
      return { ...OVER, status: 'finished', endedEarly: event.data.reason ?? whyEarly(tournament) };

    case 'TournamentCancelled':
      return { ...OVER, status: 'cancelled' };

    default:
      throw new Error(`A tournament cannot fold ${(event as TournamentEvent).type}.`);
  }
}

const OVER = { breakEndsAt: null, isHeld: false };

function whyEarly(tournament: Tournament): EarlyEnd | null {
  const { terms, pairings, rounds } = tournament;
  if (pairings.length === rounds) return null;
  return terms.format === 'swiss' && activePlayers(tournament).length > 1 ? 'no-pairing' : 'too-few-players';
}

/** A shorter break also shortens the one that is under way. */
function withSettings(
  tournament: Tournament,
  changes: Data<'SettingsChanged'>,
  at: string,
): Partial<Tournament> {
  const terms = { ...tournament.terms, ...changes };
  const { rounds = tournament.rounds } = changes;
  const ends = tournament.breakEndsAt && [tournament.breakEndsAt, later(at, terms.breakSeconds)].sort();
  return { terms, rounds, breakEndsAt: ends ? String(ends[0]) : null };
}

function later(time: string, seconds: number): string {
  return new Date(Date.parse(time) + 1000 * seconds).toISOString();
}

function withEntry(entries: readonly Entry[], entry: Entry): Entry[] {
  const index = entries.findIndex(({ playerId }) => playerId === entry.playerId);
  return index < 0 ? [...entries, entry] : entries.with(index, entry);
}

function withRound(
  tournament: Tournament,
  { round, pairings: made, openings }: Data<'RoundPaired'>,
  at: string,
): Partial<Tournament> {
  const { terms, pairings, undone, isHeld, draws = [] } = tournament;
  const lastId = pairings.reduce((count, { length }) => count + length, undone.length);
  const added = made.map(({ first, second, board, halves }, index) => ({
    id: lastId + index + 1,
    round,
    board: board ?? index + 1,
    first,
    second,
    games: [],
    ...(halves && { result: { score: toScore(halves), forfeit: second !== null } }),
  }));
  const boards = [...(pairings[round - 1] ?? []), ...added].sort((a, b) => a.board - b.board);
  const hasBreak = terms.venue === 'online' && terms.breakSeconds > 0 && made.some(({ halves }) => !halves);
  return {
    pairings: pairings.toSpliced(round - 1, 1, boards),
    isHeld: isHeld && round <= pairings.length,
    ...(openings && { draws: [...draws, { firstPairing: lastId + 1, openings }] }),
    ...(hasBreak && { breakEndsAt: later(at, terms.breakSeconds) }),
  };
}

/** The first round that loses a pairing stays, even if it is empty, so that its gap is filled with nobody asking. */
function without({ pairings, undone }: Tournament, ids: ReadonlySet<number>): Partial<Tournament> {
  const gone = pairings.flat().filter(({ id }) => ids.has(id));
  const left = pairings.map((round) => round.filter(({ id }) => !ids.has(id)));
  const rounds = Math.max(gone[0]?.round ?? 0, left.findLastIndex(({ length }) => length > 0) + 1);
  return { pairings: left.slice(0, rounds), undone: undone.concat(gone) };
}

function resultOf(
  { terms }: Tournament,
  { halves, forfeit, games: given }: Data<'ResultSet'>,
): Pairing['result'] {
  const result = { score: toScore(halves), forfeit };
  if (!given) return result;
  if (given.length === 0) return undefined;
  const games = given.map(({ halves: own, ...rest }) => ({ score: toScore(own), forfeit: false, ...rest }));
  return { ...result, games, ...(needsMore(terms, games) && { isPartial: true }) };
}

function withPairing(
  tournament: Tournament,
  id: number,
  change: (pairing: Pairing) => Partial<Pairing>,
): Partial<Tournament> {
  const old = findPairing(tournament, id) as Pairing;
  const round = tournament.pairings[old.round - 1] as Pairing[];
  return {
    pairings: tournament.pairings.with(
      old.round - 1,
      round.with(round.indexOf(old), fitted(tournament.terms, { ...old, ...change(old) })),
    ),
  };
}
