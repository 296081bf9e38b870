import { expect, it } from '@jest/globals';
import { setMaxListeners } from 'node:events';
import { createDatabase } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { countSearches } from '../support/metrics.js';
import { serve } from '../support/processes.js';
import { connectTo, environmentFor, FIRST_WINS, refusal, startService } from '../support/service.js';

it('the computer makes the move that it was thinking of when its node was killed', async () => {
  const environment = environmentFor(await createDatabase());
  const node = await serve(environment);
  const player = await (await connectTo(node.url)).register();
  const { id } = await player.dropDisc((await player.createGame({ computer: 'hard' })).id, 4);
  await node.kill('SIGKILL');

  const { anyone } = await connectTo((await serve(environment)).url);
  await eventually(async () => expect((await anyone.game(id)).moves).toHaveLength(2));
});

async function pupilsWithGames(service, count, settings) {
  const teacher = await service.register();
  const pupils = await Promise.all(Array.from({ length: count }, () => service.register()));
  return Promise.all(
    pupils.map(async (pupil) => [pupil, (await service.play(pupil, teacher, FIRST_WINS, settings)).id]),
  );
}

it('a school of 300 at one address all get their analyses', async () => {
  const school = await pupilsWithGames(await startService(), 300, { columns: 4, rows: 4 });

  const analyses = await Promise.all(school.map(([pupil, id]) => pupil.analysis(id)));

  expect(analyses.map(({ gameId }) => gameId)).toEqual(school.map(([, id]) => id));
});

it('a class that waits for the solver holds up no other read, and leaves no work behind', async () => {
  const service = await startService();
  const [[ola, known], [jan, last], ...pupils] = await pupilsWithGames(service, 32);
  await ola.analysis(known);
  const searches = await countSearches(service, 'analysis');
  const leaving = new AbortController();
  setMaxListeners(0, leaving.signal);
  let answered = 0;
  const asking = pupils.map(([pupil, id]) =>
    pupil
      .withOptions({ signal: leaving.signal })
      .analysis(id)
      .then(() => answered++),
  );
  await eventually(async () => expect(await searches()).toBeGreaterThan(0));

  await Promise.all([ola.analysis(known), ola.games()]);
  expect(answered).toBeLessThan(5);
  leaving.abort();
  await Promise.allSettled(asking);

  await jan.analysis(last);
  expect(await searches()).toBeLessThan(8);
});

it('one who asks for hundreds of analyses is refused, and delays another by about one', async () => {
  const service = await startService();
  const [[ola], [jan, id]] = await pupilsWithGames(service, 2);
  const games = await Promise.all(Array.from({ length: 200 }, () => service.play(ola, jan, FIRST_WINS)));
  const replies = [];
  for (const game of games)
    void refusal(ola.analysis(game.id)).then(
      (reply) => replies.push(reply),
      () => undefined,
    );
  const count = (reply) => replies.filter((other) => other === reply).length;
  await eventually(() => expect(count('429 rate-limited')).toBeGreaterThan(180));
  const before = count('accepted');

  await jan.analysis(id);

  expect(count('accepted') - before).toBeLessThanOrEqual(2);
});
