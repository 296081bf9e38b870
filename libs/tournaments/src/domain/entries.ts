import { type Principal, requireUnsuspended } from '#principal';
import type { TournamentEvent } from './events.js';
import { NotInvited, TournamentFull, TournamentOver, TournamentStarted } from './refusals.js';
import { mostEntries } from './settings.js';
import { activePlayers, isOver, type Tournament } from './tournament.js';

/** It also takes back players who have withdrawn, which only an organiser may. */
export function enter(
  tournament: Tournament,
  by: Principal,
  playerIds: readonly string[],
): TournamentEvent[] {
  const { terms, status, entries, pairings, rounds, rulesEdition } = tournament;
  requireUnsuspended(by);
  if (isOver(tournament)) throw new TournamentOver();

  const [active, known] = [
    new Set(activePlayers(tournament)),
    new Set(entries.map(({ playerId }) => playerId)),
  ];
  const entering = [...new Set(playerIds)].filter((id) => !active.has(id));
  const newcomers = entering.filter((id) => !known.has(id));
  const limit = mostEntries(terms);

  const needOrganiser = terms.entry === 'organiser' ? entering.length : entering.length - newcomers.length;
  if (by.kind === 'player' && needOrganiser > 0) throw new NotInvited();
  if (newcomers.length > 0 && status === 'running' && terms.format !== 'swiss')
    throw new TournamentStarted('Only a Swiss takes late entries.');
  if (newcomers.length > 0 && pairings.length === rounds && rulesEdition > 1)
    throw new TournamentStarted(
      'Its last round is paired. To let a player in, take that back, or add a round.',
    );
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

/** A suspension ends the entry that the player had at its time, even if they are reinstated by now. */
export function wasEnteredAt({ entries, rulesEdition }: Tournament, playerId: string, time: string): boolean {
  const enteredAt = entries.find((entry) => entry.playerId === playerId)?.enteredAt;
  return rulesEdition > 1 && enteredAt !== undefined && enteredAt <= time;
}
