import { beforeAll, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import jsQR from 'jsqr';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../support/event-store.js';
import { eventually } from '../support/eventually.js';
import { refusal, startService } from '../support/service.js';
import { adminAt, inspect, rowsOf, SCREENS, visit } from './browser.js';

const BATCH = '**/v1/admin/players/batch';

let service, url;

beforeAll(async () => {
  service = await startService({ FOURFOLD_REGISTRATION: 'admin' });
  ({ url } = service);
});

const paste = (page, text) => page.getByLabel('Or paste cells').fill(text);
const upload = (page, buffer) =>
  page.getByLabel('A CSV file').setInputFiles({ name: 'class.csv', mimeType: 'text/csv', buffer });
const namesOnCards = (page) => page.locator('.sign-in-cards strong').allInnerTexts();

/** Reads the code from the pixels on the screen, as a camera would. */
async function scan(code) {
  const png = [...(await code.screenshot())];
  const { pixels, width, height } = await code.page().evaluate(`(async () => {
    const image = await createImageBitmap(new Blob([new Uint8Array([${png}])]));
    const { width, height } = image;
    const canvas = new OffscreenCanvas(width, height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    return { pixels: canvas.getImageData(0, 0, width, height).data.join(), width, height };
  })()`);
  return jsQR(Uint8ClampedArray.from(pixels.split(',')), width, height, { inversionAttempts: 'dontInvert' })
    .data;
}

it('pasted cells are enrolled once each clash is mended or skipped, and a card’s code and the CSV sign in', async () => {
  await service.admin.createPlayer('Ewa Lis');
  const page = await adminAt(url, 'players', { viewport: SCREENS.phone, timezoneId: 'Asia/Tokyo' });
  await page.follow('Enrol a list…');
  const cells = 'Class 4b\nFirst name\tSurname\n<b>Ola</b>\tKot\newa\tlis\n=1+1\tNowak\n';
  const enrol = page.getByRole('button', { name: 'Enrol 2 players' });

  await paste(page, `${cells}<B>OLA</B>\tKOT\n`);

  await page.sees('2 new, 1 enrolled already, 1 at fault. Mend line 6 first');
  await page.sees('Line 1 is above the header, and is left out: "Class 4b"');
  expect(await rowsOf(page, 'Preview')).toEqual([
    '3\t<b>Ola</b> Kot\tNew',
    '4\t"ewa lis" is enrolled already, as "Ewa Lis".\tEnrolled already',
    '5\t=1+1 Nowak\tNew',
    expect.stringMatching(/^6\t.* clashes with .* on line 3\..*\tAt fault$/),
  ]);
  await enrol.click({ force: true });
  await inspect(page, 'enrol-preview');
  await paste(page, cells);
  await page.sees('Skip those who are enrolled');
  await enrol.click({ force: true });
  expect((await service.anyone.players()).items).toHaveLength(1);

  await page.getByLabel('Skip the 1 enrolled already').check();
  await enrol.click();

  await page.sees('Enrolled 2 players.');
  expect(await namesOnCards(page)).toEqual(['<b>Ola</b> Kot', '=1+1 Nowak']);
  await inspect(page, 'enrol-cards');
  await page.emulateMedia({ colorScheme: 'dark' });
  const [download] = await Promise.all([page.waitForEvent('download'), page.choose('Download CSV')]);
  const rows = parse(readFileSync(await download.path()), { bom: true, columns: true });
  expect(rows.map(({ name }) => name)).toEqual(['<b>Ola</b> Kot', "'=1+1 Nowak"]);
  expect((await service.anyone.withToken(rows[1].token).me()).name).toBe('=1+1 Nowak');
  await page.emulateMedia({ media: 'print' });
  const link = await scan(page.getByRole('img', { name: 'QR code of <b>Ola</b> Kot' }));
  expect(link).toBe(rows[0].link);
  await (await visit(link)).sees('You are signed in as <b>Ola</b> Kot.');
});

it('a file that is not UTF-8 asks for its encoding, and its cards outlast lost replies, a rename and reloads, until the tab is locked', async () => {
  const page = await adminAt(url, 'players/enrol');
  await upload(page, Buffer.alloc(1024 * 1024 + 1, 'a'));
  await page.sees('over the limit of 1 MiB');
  expect(await page.getByLabel('Encoding').count()).toBe(0);
  await upload(page, Buffer.from('Imi\xEA;Nazwisko\r\n\xA3ucja;\xAFak\r\nJan;B\xB9k\r\n', 'latin1'));
  await page.sees('The file is not UTF-8 text.');
  await page.getByLabel('Encoding').selectOption('windows-1250');
  await page.loseReplies(BATCH);

  await page.choose('Enrol 2 players');
  await page.sees('Enrolling 2 players…');
  await eventually(async () => expect(await refusal(service.admin.player('Jan Bąk'))).toBe('accepted'));
  await page.reload();
  await page.sees('2 players may have been enrolled.');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await service.admin.renamePlayer((await service.admin.player('Jan Bąk')).id, 'Janek Bąk');
  await page.choose('Send it again');

  await page.sees('Enrolled 2 players.');
  await page.reload();
  const link = await page.getByRole('textbox', { name: 'Sign-in link of Łucja Żak' }).inputValue();
  expect((await service.anyone.withToken(link.split('=')[1]).me()).name).toBe('Łucja Żak');
  expect(await namesOnCards(page)).toEqual(['Łucja Żak', 'Janek Bąk']);
  await service.admin.erase((await service.admin.player('Janek Bąk')).id);
  await page.reload();
  await page.sees('1 sign-in card to hand over');
  await page.getByRole('button', { name: 'Lock', exact: true }).click();
  expect(await page.evaluate('JSON.stringify(sessionStorage)')).not.toContain('ff_');
});

it('a name that is taken after the preview enrols nobody, and the sheet prints only cards, ten to a page', async () => {
  const page = await adminAt(url, 'players/enrol', { colorScheme: 'dark' });
  const names = range(1, 22).map((number) => `Pupil ${number}`);
  await paste(page, ['name', ...names].join('\n'));
  await page.route(BATCH, (route) => service.admin.createPlayer('Pupil 22').then(() => route.continue()), {
    times: 1,
  });

  await page.choose('Enrol 22 players');

  await page.getByRole('alert').getByText('"Pupil 22" is taken').waitFor();
  expect(await refusal(service.admin.player('Pupil 1'))).toBe('404 player-not-found');
  await page.getByLabel('Skip the 1 enrolled already').check();
  await page.loseReplies(BATCH, 1);
  await page.choose('Enrol 21 players');
  await page.sees('21 sign-in cards to hand over');
  await page.emulateMedia({ media: 'print' });
  expect((await page.locator('body').innerText()).split(/\n+/)).toEqual(
    names
      .slice(0, 21)
      .flatMap((name) => [name, expect.stringContaining('Scan'), expect.stringContaining('?token=ff_')]),
  );
  const path = process.env.SCREENSHOTS && join(process.env.SCREENSHOTS, 'cards.pdf');
  const pdf = await page.pdf({ format: 'A4', path });
  expect(pdf.toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(3);
});

it('a player who is renamed between a lost reply and its retry costs nobody their card', async () => {
  const page = await adminAt(url, 'players/enrol');
  await paste(page, 'name\nIga Sowa\nOlek Sowa');
  await page.route(
    BATCH,
    async (route) => {
      const { items } = await (await route.fetch()).json();
      await service.admin.renamePlayer(items[1].id, 'Aleks Sowa');
      await route.abort();
    },
    { times: 1 },
  );

  await page.choose('Enrol 2 players');

  await page.sees('2 sign-in cards to hand over');
  expect(await namesOnCards(page)).toEqual(['Iga Sowa', 'Aleks Sowa']);
});
