import type { Standing } from '#contract';
import type { CsvTable } from '#http';

export const RANKING_CSV: CsvTable<Standing> = {
  fileName: 'ranking.csv',
  // Enough that a club's ranking is one read, of the table that is kept up to date.
  rowsARead: 20_000,
  columns: {
    rank: (standing) => standing.rank,
    playerId: (standing) => standing.player.id,
    name: (standing) => standing.player.name,
    points: (standing) => standing.points,
    played: (standing) => standing.played,
    wins: (standing) => standing.wins,
    draws: (standing) => standing.draws,
    losses: (standing) => standing.losses,
    winRate: (standing) => Number(standing.winRate.toFixed(4)),
    streak: (standing) => standing.streak,
    bestStreak: (standing) => standing.bestStreak,
    rating: (standing) => standing.rating,
    ratingDeviation: (standing) => standing.ratingDeviation,
    provisional: (standing) => standing.provisional,
    suspended: (standing) => standing.suspended ?? false,
  },
};

export const BOT_RANKING_CSV: CsvTable<Standing> = {
  ...RANKING_CSV,
  fileName: 'bot-ranking.csv',
  columns: { ...RANKING_CSV.columns, bot: () => true },
};
