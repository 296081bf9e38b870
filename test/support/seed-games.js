import { createHash, randomUUID } from 'node:crypto';

// Fills a store through its own writer and its own rules, far faster than HTTP could. It takes the product's parts as
// an argument, since tests run them from source, and benchmarks from the build.

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

export function seededRandom(seed) {
  return (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
}

/** Resolves with their ids. The token of each is their id. */
export async function seedPlayers({ database, writer }, count) {
  const ids = Array.from({ length: count }, () => randomUUID());
  await database.query(
    `INSERT INTO players (id, name, name_key, token_hash, registered_at)
     SELECT id, 'Seed ' || right(id::text, 17), 'seed ' || right(id::text, 17), sha256(id::text::bytea), now()
       FROM unnest($1::uuid[]) AS id`,
    [ids],
  );
  await Promise.all(
    ids.map((playerId) =>
      writer.append({
        streams: [
          {
            stream: `player-${playerId}`,
            expectedVersion: 0,
            events: [{ type: 'PlayerRegistered', data: { playerId } }],
          },
        ],
        at: new Date(),
        actor: playerId,
        requestId: randomUUID(),
      }),
    ),
  );
  return ids;
}

/** Plays whole, rated, random games at many tables, with a key on each command, until the log has that many events. */
export async function seedGames(
  { writer, evolve, decideAgain, newId = randomUUID },
  players,
  events,
  tables = 200,
) {
  const random = seededRandom(events);
  let position = 0;

  async function playOne() {
    const gameId = newId();
    const first = random(players.length);
    const seats = [players[first], players[(first + 1 + random(players.length - 1)) % players.length]];
    let game;

    async function send(actor, type, data) {
      const [at, requestId, expectedVersion] = [new Date(), randomUUID(), game?.version ?? 0];
      const decided = decideAgain(
        game,
        { type, data, at: at.toISOString() },
        { kind: 'player', playerId: actor },
      );
      const streams = [{ stream: `game-${gameId}`, expectedVersion, events: decided }];
      const key = { keyHash: sha256(requestId), fingerprint: sha256(gameId + expectedVersion) };
      ({ position } = await writer.append({ streams, at, actor, requestId, key }));
      for (const event of decided)
        game = evolve(game, { version: (game?.version ?? 0) + 1, at: at.toISOString(), ...event });
    }

    await send(seats[0], 'GameCreated', {
      gameId,
      color: 'red',
      columns: 7,
      rows: 6,
      connect: 4,
      rated: true,
      invited: null,
    });
    await send(seats[1], 'PlayerJoined', {});
    while (game.status === 'playing') {
      const open = game.board.openColumns;
      await send(seats[game.moves.length % 2], 'DiscDropped', { column: open[random(open.length)] });
    }
  }

  await Promise.all(
    Array.from({ length: tables }, async () => {
      while (position < events) await playOne();
    }),
  );
}
