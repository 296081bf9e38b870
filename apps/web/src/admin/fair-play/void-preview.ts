import type { AdminClient, Period } from '#client';
import { dayAt } from '../../state/days.js';

export interface Scope extends Period {
  readonly playerId: string;
  readonly opponent?: string;
  readonly tz: string;
}

export interface Preview {
  /** No game that finishes later is in it. */
  readonly scope: Scope;
  readonly games: readonly string[];
}

/** It ends with the log's last event, and so by the service's clock. `asked.to` is a day. */
export async function readPreview(client: AdminClient, asked: Scope): Promise<Preview> {
  const { position } = await client.head();
  const [last] = (await client.events({ after: Math.max(0, position - 1), limit: 1 })).items;
  const now = last ? Date.parse(last.at) : 0;
  const hasEnded = asked.to !== undefined && asked.to <= dayAt(now, asked.tz);
  const scope = hasEnded ? asked : { ...asked, to: new Date(now + 1).toISOString() };
  return { scope, games: await gamesIn(client, scope) };
}

/** A game of the period may have been restored since. */
export async function hasGrown(client: AdminClient, { scope, games }: Preview): Promise<boolean> {
  const previewed = new Set(games);
  return (await gamesIn(client, scope)).some((id) => !previewed.has(id));
}

async function gamesIn(client: AdminClient, { playerId, ...filter }: Scope): Promise<readonly string[]> {
  return (await client.voidGames(playerId, { ...filter, reason: 'other', dryRun: true })).games;
}
