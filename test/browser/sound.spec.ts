import { beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { startService } from '../support/service.js';
import { signedIn } from './browser.js';

const [DISC, WON, LOST, LOW] = [[520], [523, 659, 784], [440, 349, 294], [988, 988]];

/** Notes the pitch of each tone that the browser's own audio is given. */
const LISTEN = `{
  window.pitches = [];
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) {
    pitches.push(this.frequency.value);
    start.call(this, at);
  };
}`;

let service;

beforeAll(async () => {
  service = await startService();
});

async function open(page, id) {
  await page.goto(`${service.url}/#/games/${id}`);
  await page.locator('.headline-title').click();
  return page;
}

async function listener(player) {
  const page = await signedIn(service.url, player);
  await page.context().addInitScript(LISTEN);
  await page.reload();
  return page;
}

const heardIn = async (pages) => (await Promise.all(pages.map((page) => page.evaluate('pitches')))).flat();

const hears = (pages, ...sounds) =>
  eventually(async () => expect(await heardIn(pages)).toEqual(sounds.flat()));

it('each disc and the end sound once, in one tab, and neither an old game nor its moves do', async () => {
  const [ola, jan] = [await service.register(), await service.register()];
  const old = await service.play(ola, jan, [1, 2]);
  await jan.resign(old.id);
  const { id } = await service.play(ola, jan, [1, 2]);
  const first = await open(await listener(ola), id);
  const page = await open(await first.newTab(service.url), old.id);
  await page.getByRole('slider').press('Home');
  await page.getByRole('slider').press('End');
  await open(page, id);
  await page.sees('Your move');

  await page.drop(1);
  await jan.dropDisc(id, 2);
  await hears([first, page], DISC, DISC);
  await page.getByRole('slider').press('Home');
  await page.getByRole('slider').press('End');
  await jan.resign(id);
  await first.sees('You won');
  await first.waitForTimeout(600);

  await hears([first, page], DISC, DISC, WON);
});

it('low time sounds once, and only for one’s own clock', async () => {
  const [ola, jan] = [await service.register(), await service.register()];
  const page = await listener(ola);
  const clock = { initialSeconds: 9, incrementSeconds: 9, maxSeconds: 9 };
  const { id } = await service.play(jan, ola, [], { clock });
  await open(page, id);
  await page.locator('.clock.low').first().waitFor();
  expect(await heardIn([page])).toEqual([]);

  await jan.dropDisc(id, 1);
  await page.drop(2);
  await jan.dropDisc(id, 1);
  await page.sees('Your move');
  await ola.resign(id);

  await hears([page], DISC, LOW, DISC, DISC, LOST);
});

it('the switch silences a game, and is remembered', async () => {
  const [ola, jan] = [await service.register(), await service.register()];
  const { id } = await service.play(ola, jan);
  const page = await open(await listener(ola), id);
  await page.getByRole('button', { name: 'Sound', pressed: true }).click();
  await page.drop(1);
  expect(await heardIn([page])).toEqual([]);

  await page.reload();
  await page.getByRole('button', { name: 'Sound', pressed: false }).click();
  await jan.dropDisc(id, 2);

  await hears([page], DISC);
});
