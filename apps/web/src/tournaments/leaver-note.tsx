import type { VNode } from 'preact';
import type { Tournament, TournamentStanding } from '#client';

export const LEAVER_RULE =
  'If a player withdraws with under half of their games played, the results against them do not count for the others.';

export function hasLeaverRule({ format, rulesEdition }: Tournament): boolean {
  return format === 'round-robin' && rulesEdition > 1;
}

interface Props {
  readonly tournament: Tournament;
  readonly standings?: readonly TournamentStanding[];
}

/** Without it, a score that is less than a player's results looks like a mistake. */
export function LeaverNote({ tournament, standings }: Props): VNode | null {
  const isNeeded = hasLeaverRule(tournament) && standings?.some(({ withdrawn }) => withdrawn);
  return isNeeded ? <small class="muted">{LEAVER_RULE}</small> : null;
}
