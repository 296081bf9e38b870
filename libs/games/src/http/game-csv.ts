import type { Game } from '#contract';
import type { CsvTable } from '#http';

export const GAMES_CSV: CsvTable<Game> = {
  fileName: 'games.csv',
  rowsARead: 100,
  columns: {
    id: (game) => game.id,
    status: (game) => game.status,
    columns: (game) => game.columns,
    rows: (game) => game.rows,
    connect: (game) => game.connect,
    rated: (game) => game.rated,
    voided: (game) => game.voided,
    first: (game) => game.first,
    redId: (game) => game.players.red?.id,
    redName: (game) => game.players.red?.name,
    greenId: (game) => game.players.green?.id,
    greenName: (game) => game.players.green?.name,
    winner: (game) => game.result?.winner,
    reason: (game) => game.result?.reason,
    moveCount: (game) => game.moves.length,
    moves: (game) => game.moves.join(' '),
    createdAt: (game) => game.createdAt,
    finishedAt: (game) => game.finishedAt,
    initialSeconds: (game) => game.clock?.initialSeconds,
    incrementSeconds: (game) => game.clock?.incrementSeconds,
    rematchOf: (game) => game.rematchOf,
    computer: (game) => game.computer,
    recorded: (game) => game.recorded,
    tournamentId: (game) => game.tournamentId,
  },
};
