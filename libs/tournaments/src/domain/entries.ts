import { MAX_ENTRIES, MAX_ROUND_ROBIN_ENTRIES } from '#contract';
import { type Principal, requireUnsuspended } from '#principal';
import type { TournamentEvent } from './events.js';
import { NotInvited, TournamentFull, TournamentOver, TournamentStarted } from './refusals.js';
import { activePlayers, isOver, type Tournament } from './tournament.js';

/** It also takes back players who have withdrawn, which only an organiser may. */
export function enter(
  tournament: Tournament,
  by: Principal,
  playerIds: readonly string[],
): TournamentEvent[] {
  const { terms, status, entries } = tournament;
  requireUnsuspended(by);
  if (isOver(tournament)) throw new TournamentOver();

  const [active, known] = [
    new Set(activePlayers(tournament)),
    new Set(entries.map(({ playerId }) => playerId)),
  ];
  const entering = [...new Set(playerIds)].filter((id) => !active.has(id));
  const newcomers = entering.filter((id) => !known.has(id));
  const limit = terms.format === 'round-robin' ? MAX_ROUND_ROBIN_ENTRIES : MAX_ENTRIES;

  const needOrganiser = terms.entry === 'organiser' ? entering.length : entering.length - newcomers.length;
  if (by.kind === 'player' && needOrganiser > 0) throw new NotInvited();
  if (newcomers.length > 0 && status === 'running' && terms.format !== 'swiss') throw new TournamentStarted();
  if (entries.length + newcomers.length > limit) throw new TournamentFull(limit);

  return entering.map((playerId) => ({ type: 'PlayerEntered', data: { playerId } }));
}

/** The service withdraws those who are suspended, merged or erased. */
export function withdraw(tournament: Tournament, by: Principal, playerId: string): TournamentEvent[] {
  if (isOver(tournament) && by.kind !== 'system') throw new TournamentOver();
  if (isOver(tournament) || !activePlayers(tournament).includes(playerId)) return [];

  return [
    { type: 'PlayerWithdrawn', data: { playerId, reason: by.kind === 'system' ? 'departed' : 'asked' } },
  ];
}
