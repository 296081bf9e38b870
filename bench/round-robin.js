import { setTimeout as sleep } from 'node:timers/promises';
import { playerAt } from './players.js';

const BOTS = 10;

/** Ten bots that answer at once, each on its own stream. The function that it gives starts their 90 games, and resolves at the end. */
export async function enterBots(service, admin) {
  const { items: bots } = await admin.enrol(Array.from({ length: BOTS }, (_, index) => `Bot ${index}`));
  const { id } = await admin.createTournament({ name: 'Bots', format: 'round-robin', gamesPerPairing: 2 });
  await admin.enter(
    id,
    bots.map((bot) => bot.id),
  );

  const ending = new AbortController();
  const choose = playerAt('random');
  async function play(bot, onConnection) {
    const client = service.withOptions({ token: bot.token, signal: ending.signal });
    const answered = new Set();
    for await (const { game } of client.watchMyGames({ onConnection })) {
      const turn = `${game.id} ${game.moves.length}`;
      if (game.players[game.turn]?.id !== bot.id || answered.has(turn)) continue;
      answered.add(turn);
      await client.dropDisc(game.id, choose(game.moves));
    }
  }
  const playing = [];
  for (const bot of bots) await new Promise((connected) => playing.push(play(bot, connected)));

  async function untilFinished() {
    await admin.startTournament(id);
    while ((await service.tournament(id)).status !== 'finished') await sleep(50);
  }
  return async () => {
    await Promise.race([untilFinished(), ...playing]);
    ending.abort();
    await Promise.allSettled(playing);
  };
}
