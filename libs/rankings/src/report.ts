import type { Report } from '#contract';
import { giveWay } from '#event-store';
import { DAY_MS, dayOf, everyDay, startOf } from './every-day.js';
import { type Filter, isAmong } from './fold/game.js';
import type { RatedGames } from './fold/rated-games.js';
import { addGame, countsView, noSums, type Sums } from './game-counts.js';

/** Counts a period's games by their local day, and by their opening. With `members`, only their games count, and only they are active. */
export async function reportOn(
  games: RatedGames,
  { tz = 'UTC', members, ...filter }: Filter & { tz?: string; members?: ReadonlySet<string> },
  now: number,
  gone?: AbortSignal,
): Promise<Report> {
  const byDay = new Map<number, { sums: Sums; activePlayers: number }>();
  const byColumn = new Map<number, Sums>();
  let played: number[] = [];
  let today = { endsAt: -Infinity, players: new Set<string>(), counts: { sums: noSums(), activePlayers: 0 } };

  await games.walk(
    games.during(filter),
    (game) => {
      if (!isAmong(filter.players, game) || (filter.board ?? game.board) !== game.board) return;
      const active = [game.first, game.second].filter((id) => members?.has(id) ?? true);
      if (active.length === 0) return;
      if (game.playedAt >= today.endsAt) {
        const day = dayOf(game.playedAt, tz);
        today = {
          endsAt: startOf(day + 1, tz),
          players: new Set(),
          counts: byDay.get(day) ?? { sums: noSums(), activePlayers: 0 },
        };
        byDay.set(day, today.counts);
        played = [played[0] ?? game.playedAt, game.playedAt];
      }
      addGame(today.counts.sums, game);
      for (const id of active) today.players.add(id);
      today.counts.activePlayers = today.players.size;
      if (game.opening !== null)
        byColumn.set(game.opening, addGame(byColumn.get(game.opening) ?? noSums(), game));
    },
    gone,
  );

  const days: Report['days'][number][] = [];
  for (const date of everyDay({ tz, ...filter }, played, now)) {
    const { sums = noSums(), activePlayers = 0 } = byDay.get(Date.parse(date) / DAY_MS) ?? {};
    if (days.push({ date, activePlayers, ...countsView(sums) }) % 100 > 0) continue;
    await giveWay();
    gone?.throwIfAborted();
  }
  const openings = [...byColumn]
    .sort(([a], [b]) => a - b)
    .map(([column, sums]) => ({ column, ...countsView(sums) }));
  return { days, openings };
}
