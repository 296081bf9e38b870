import { expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { eventually } from '../support/eventually.js';
import { fromRoot, runProgram } from '../support/processes.js';
import { startService } from '../support/service.js';
import { IS_POSIX } from '../support/platform.js';

const BOT = fromRoot('examples/bot.js');

/** Plays the leftmost open column, without a thought. */
async function playOut(player, { id }) {
  for await (const { game } of player.watchGame(id)) {
    if (game.finishedAt) return game;
    if (game.players[game.turn]?.id !== player.id) continue;
    await player
      .dropDisc(id, 1 + game.board[0].indexOf('.'), { expectedVersion: game.version })
      .catch(() => undefined);
  }
}

it('the example bot has under 60 lines', () => {
  expect(readFileSync(BOT, 'utf8').split('\n').length).toBeLessThan(60);
});

it('the example bot plays quick matches, invitations and rematches to their end, and blocks a column', async () => {
  const service = await startService();
  const bot = runProgram(process.execPath, [BOT, service.url]);
  const [, name] = await bot.prints(/(.*) is ready/);
  const ola = await service.register('Ola');

  const quick = await playOut(ola, await ola.quickMatch());
  const invited = await playOut(ola, await ola.createGame({ opponent: name, rows: 4, columns: 2 }));
  const rematch = await playOut(ola, await ola.rematch(quick.id));
  const another = await playOut(ola, await ola.quickMatch());

  expect([quick, invited, rematch, another].map(({ status }) => status)).toEqual(Array(4).fill('finished'));
  expect(invited.board.map((marks) => marks[0])).toContain('G');
  await bot.prints(/((wins|draw).*\n[^]*){4}/);
  if (IS_POSIX) expect(await bot.kill('SIGINT')).toMatchObject({ code: 0, stderr: '' });
  expect((await ola.games({ status: 'waiting' })).items).toEqual([]);
});

it('the example bot enters a tournament, and plays its games', async () => {
  const service = await startService();
  const { id } = await service.admin.createTournament({
    name: 'Cup',
    format: 'round-robin',
    gamesPerPairing: 2,
  });
  const bot = runProgram(process.execPath, [BOT, service.url], { FOURFOLD_TOURNAMENT: id });
  const [, name] = await bot.prints(/(.*) is ready/);
  const ola = await service.register('Ola');
  await ola.enter(id);
  await service.admin.startTournament(id);

  const games = [];
  for await (const { game } of ola.watchMyGames()) {
    if (games.some(({ id }) => id === game.id)) continue;
    if (games.push(await playOut(ola, game)) === 2) break;
  }

  await eventually(async () => expect((await ola.tournament(id)).status).toBe('finished'));
  expect(games.map(({ tournamentId, players }) => [tournamentId, players.red.name]).sort()).toEqual([
    [id, name],
    [id, 'Ola'],
  ]);
  expect((await ola.pairings(id)).items).toMatchObject([{ forfeit: false, finished: true }]);
});
