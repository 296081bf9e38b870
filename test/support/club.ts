import { decideAgain, evolve } from '#games';
import { caughtUp } from './admin.js';
import { seedGames, seedPlayers } from './seed-games.js';
import { FIRST_WINS, startService } from './service.js';

/** A service with a history that takes several pages to read. */
export async function startBusyClub(events, options) {
  const service = await (
    await startService(options)
  ).restart(async (store) =>
    seedGames({ ...store, evolve, decideAgain }, await seedPlayers(store, 2100), events),
  );
  await caughtUp(service.admin);
  return service;
}

/** Makes one event of every type. Resolves with Ola and Jan, who are active. */
export async function doEverything({ register, play, admin }) {
  const [ola, jan, eva, kim] = [
    await register('Ola'),
    await register('Jan'),
    await register('Ewa 🎲'),
    await register('Kim'),
  ];
  const won = await play(ola, jan, FIRST_WINS);
  await play(jan, ola, [1, 2], { columns: 2, rows: 1 });
  await jan.resign((await play(jan, eva, [4])).id);
  await admin.voidGame(won.id, 'mistake');
  await admin.unvoidGame(won.id);
  await admin.voidGame((await play(eva, ola, FIRST_WINS)).id, 'cheating');
  await ola.cancelGame((await eva.createGame({ opponent: ola.id })).id);
  const agreed = await ola.quickMatch({ rated: false, clock: { initialSeconds: 600 } });
  await jan.joinGame(agreed.id);
  for (const [player, action] of [
    [ola, 'offer'],
    [jan, 'decline'],
    [jan, 'offer'],
    [ola, 'accept'],
  ])
    await player.draw(agreed.id, action);
  await jan.cancelGame((await ola.rematch(agreed.id)).id);
  await play(kim, eva, [3]);
  await kim.erase();
  await eva.replaceToken();
  await admin.suspend(jan.id);
  await admin.reinstate(jan.id);
  await admin.suspend(eva.id);
  await jan.rename('Łukasz "Ł" \\');
  const live = await play(ola, jan);
  await ola.dropDisc(live.id, 4, { idempotencyKey: 'first move' });
  return { ola, jan, live };
}
