import { randomUUID } from 'node:crypto';
import { decideAgain, evolve, GAME } from '#games';
import { asPlayer } from '#principal';
import { seededRandom, seedPlayers } from './seed-games.js';
import { allPages, startService } from './service.js';

const BOARDS = [
  [2, 1, 2],
  [2, 2, 2],
  [7, 6, 4],
];
const HOUR = 3_600_000;

/** A service in which 60 players played from 1 to 12 March 2026, but not on the 5th. Resolves with its events too. */
export async function startSeason() {
  const random = seededRandom(5);
  const streams = [];
  let players;

  async function playOne(writer, at) {
    const [gameId, [columns, rows, connect], first] = [randomUUID(), BOARDS[random(3)], random(60)];
    const seats = [players[first], players[(first + 1 + random(59)) % 60]];
    let game;
    async function send(actor, type, data) {
      const events = decideAgain(game, { type, data }, asPlayer(actor));
      await writer.append({
        streams: [{ stream: `game-${gameId}`, expectedVersion: game?.version ?? 0, events }],
        at,
        actor,
        requestId: randomUUID(),
      });
      for (const event of events)
        game = evolve(game, { ...event, version: (game?.version ?? 0) + 1, at: at.toISOString() });
    }

    await send(seats[0], 'GameCreated', {
      gameId,
      color: ['red', 'green'][random(2)],
      columns,
      rows,
      connect,
      rated: random(10) > 0,
      invited: null,
    });
    await send(seats[1], 'PlayerJoined', {});
    for (let moves = random(5); moves > 0 && game.status === 'playing'; moves--) {
      await send(seats[game.moves.length % 2], 'DiscDropped', {
        column: game.board.openColumns[random(game.board.openColumns.length)],
      });
    }
    if (game.status === 'playing') await send(seats[random(2)], 'GameWon', {});
    streams.push(gameId);
  }

  const service = await (
    await startService()
  ).restart(async (store) => {
    // Or else every event would be stored at schema version 1.
    store.aggregates.register(GAME);
    players = await seedPlayers(store, 60);
    for (let hour = 0; hour < 12 * 24; hour++) {
      if (Math.floor(hour / 24) !== 4)
        await playOne(store.writer, new Date(Date.UTC(2026, 2, 1) + hour * HOUR));
    }
  });
  for (const gameId of streams.filter((_, index) => index % 20 === 0))
    await service.admin.voidGame(gameId, 'other');
  for (const playerId of players.slice(0, 3)) await service.admin.erase(playerId);

  return { service, players, events: (await allPages((page) => service.admin.events(page), 500)).flat() };
}
