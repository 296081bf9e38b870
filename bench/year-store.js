import { v7 as uuidv7 } from 'uuid';
import { SCHEMAS } from '../dist/apps/server/src/app.module.js';
import { Database } from '../dist/libs/database/src/index.js';
import { Aggregates, AppendHealth, LogWriter } from '../dist/libs/event-store/src/index.js';
import { decideAgain, evolve } from '../dist/libs/games/src/index.js';
import { seededRandom, seedPlayers } from '../test/support/seed-games.js';

export const YEAR_MS = 365 * 86_400_000;

const GAMES_A_PLAYER = 100;

/** The shortest game that counts: a disc each, and a resignation. */
export function eventsOf(gameId, seats, at, random) {
  const [columns, rows] = random(5) === 0 ? [8, 7] : [7, 6];
  const commands = [
    [0, 'GameCreated', { gameId, color: 'red', columns, rows, connect: 4, rated: true, invited: null }],
    [1, 'PlayerJoined', {}],
    [0, 'DiscDropped', { column: 1 + random(7) }],
    [1, 'DiscDropped', { column: 1 + random(7) }],
    [random(2), 'GameWon', {}],
  ];
  let game;
  return commands.map(([seat, type, data], index) => {
    const [event] = decideAgain(game, { type, data, at }, { kind: 'player', playerId: seats[seat] });
    game = evolve(game, { version: index + 1, at, ...event });
    return event;
  });
}

/**
 * Stores games evenly over the year up to now, each as one append. One player has a seat in every tenth, and the ids of
 * the first 21 of those are what it resolves with.
 */
export async function fillYear(location, games) {
  const database = await Database.open(location, SCHEMAS);
  const writer = new LogWriter(new Aggregates(), new AppendHealth(database));
  const [regular, ...others] = await seedPlayers({ database, writer }, games / GAMES_A_PLAYER);
  const [random, start, oldGames] = [seededRandom(games), Date.now() - YEAR_MS, []];

  function store(index) {
    const [gameId, at, first] = [
      uuidv7(),
      new Date(start + (index / games) * YEAR_MS),
      random(others.length),
    ];
    const second =
      index % 10 === 0 ? regular : others[(first + 1 + random(others.length - 1)) % others.length];
    if (second === regular && oldGames.length < 21) oldGames.push(gameId);

    const events = eventsOf(gameId, [others[first], second], at.toISOString(), random);
    const streams = [{ stream: `game-${gameId}`, expectedVersion: 0, events }];
    return writer.append({ streams, at, actor: others[first], requestId: uuidv7() });
  }
  for (let done = 0; done < games; done += 200)
    await Promise.all(Array.from({ length: 200 }, (_, index) => store(done + index)));

  await database.close();
  return oldGames;
}
