import { beforeAll, describe, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { FIRST_WINS, startService } from '../support/service.js';
import { adminAt, inspect, isInSight, SCREENS, signedIn } from './browser.js';

let service, url;

beforeAll(async () => {
  service = await startService({ FOURFOLD_READS: 'players' });
  ({ url } = service);
});

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.choose(button)]);
  return [download.suggestedFilename(), JSON.parse(readFileSync(await download.path(), 'utf8'))];
}

describe('downloading a player’s data', () => {
  let ola, game;

  beforeAll(async () => {
    ola = await service.register('<b>Ola</b>');
    game = await service.play(ola, await service.register(), FIRST_WINS);
    await service.admin.voidGame(game.id, 'other', { note: 'Wrong board' });
  });

  it('on a phone says what is under way, saves nothing if no reply comes, and works the next time', async () => {
    const page = await signedIn(url, ola, { viewport: SCREENS.phone, timezoneId: 'Pacific/Auckland' });
    const files = [];
    page.on('download', (download) => files.push(download));
    await page.loseReplies('**/v1/me/export');

    await page.choose('Download my data');
    await page.sees('Gathering the data of <b>Ola</b>…');
    expect(await isInSight(page.getByText('Gathering the data'))).toBe(true);
    await page.sees('The server cannot be reached.');
    expect(files).toEqual([]);
    await page.unrouteAll();

    const [name, data] = await downloaded(page, 'Download my data');
    expect([name, data.account.name, data.games[0].id, data.notes]).toEqual([
      `fourfold-${ola.id}.json`,
      ola.name,
      game.id,
      undefined,
    ]);
    await page.sees(`Downloaded the data of <b>Ola</b>, as ${name}.`);
    expect(await isInSight(page.getByText('Downloaded the data'))).toBe(true);
    await inspect(page, 'own-data');
  });

  it('in the console has the notes', async () => {
    const page = await adminAt(url, 'players');
    await page.choose(`Manage ${ola.name}`);

    const [, data] = await downloaded(page, 'Download their data');

    expect(data.notes).toMatchObject([{ gameId: game.id, note: 'Wrong board' }]);
    await page.sees('Downloaded the data of <b>Ola</b>');
    await inspect(page, 'player-data');
  });
});
