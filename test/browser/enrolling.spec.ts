import { beforeAll, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import jsQR from 'jsqr';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../support/event-store.js';
import { eventually } from '../support/eventually.js';
import { ADMIN_TOKEN, refusal, startService } from '../support/service.js';
import { workbook } from '../support/workbook.js';
import { adminAt, inspect, rowsOf, SCREENS, unlockAdmin, visit } from './browser.js';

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

const lockButton = (page) => page.getByRole('button', { name: 'Lock', exact: true });

async function ownersOfCodes(page, club = service) {
  const codes = await page.locator('.card-code').allInnerTexts();
  return Promise.all(codes.map(async (code) => (await club.anyone.signInWithCode(code)).name));
}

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
  await page.sees('These links point at 127.0.0.1');
  await inspect(page, 'enrol-cards');
  await page.emulateMedia({ colorScheme: 'dark' });
  const [download] = await Promise.all([page.waitForEvent('download'), page.choose('Download CSV')]);
  const rows = parse(readFileSync(await download.path()), { bom: true, columns: true });
  expect(rows.map(({ name }) => name)).toEqual(['<b>Ola</b> Kot', "'=1+1 Nowak"]);
  expect((await service.anyone.withToken(rows[1].token).me()).name).toBe('=1+1 Nowak');
  await page.emulateMedia({ media: 'print' });
  const link = await scan(page.getByRole('img', { name: 'QR code of <b>Ola</b> Kot' }));
  expect(link).toBe(rows[0].link);
  expect((await service.anyone.signInWithLink(link.split('?link=')[1])).name).toBe('<b>Ola</b> Kot');
  expect(Object.keys(rows[0])).toEqual(['name', 'id', 'token', 'link', 'code']);
  expect(await ownersOfCodes(page)).toEqual(['<b>Ola</b> Kot', '=1+1 Nowak']);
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
  expect((await service.anyone.signInWithLink(link.split('=')[1])).name).toBe('Łucja Żak');
  expect(await namesOnCards(page)).toEqual(['Łucja Żak', 'Janek Bąk']);
  await service.admin.erase((await service.admin.player('Janek Bąk')).id);
  await page.reload();
  await page.sees('1 sign-in card to hand over');
  await page.confirm(/^Lock$/);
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
      .flatMap((name) => [
        name,
        expect.stringMatching(/^\w{5}-\w{5}-\w{5}$/),
        expect.stringContaining(`Open ${url}, choose Sign in`),
      ]),
  );
  const path = process.env.SCREENSHOTS && join(process.env.SCREENSHOTS, 'cards.pdf');
  const pdf = await page.pdf({ format: 'A4', path });
  expect(pdf.toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(3);
  await page.emulateMedia({ media: 'screen' });
  await lockButton(page).click();
  await page.sees('Unlock the console');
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
  expect(await ownersOfCodes(page)).toEqual(['Iga Sowa', 'Aleks Sowa']);
});

it('Register and Issue a token end with the card, after lost replies and a reload', async () => {
  const page = await adminAt(url, 'players', { viewport: SCREENS.phone });
  await page.loseReplies('**/v1/admin/players');
  await page.enter('Name', 'Lost Lena');
  await page.choose('Register');
  const { id } = await eventually(() => service.admin.player('Lost Lena'));
  await page.reload();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await service.admin.renamePlayer(id, 'Lena');
  await page.sees('Lost Lena may have been registered.');
  await inspect(page, 'cards-unanswered');
  await page.choose('Send it again');
  await page.sees('1 sign-in card to hand over');
  const device = await service.anyone.signInWithCode(await page.locator('.card-code').innerText());

  await page.loseReplies('**/token');
  await page.enter('Find a player', 'Lena');
  await page.choose('Manage Lena');
  await page.confirm('Issue a token');
  await eventually(async () =>
    expect(await refusal(service.anyone.withToken(device.token).me())).toBe('401 unauthenticated'),
  );
  await page.reload();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.choose('Send it again');

  await page.sees('1 sign-in card to hand over');
  expect(await ownersOfCodes(page)).toEqual(['Lena']);
});

it('cards that are not printed are lost neither to Lock, nor to leaving, nor to a revoked key', async () => {
  const key = await service.admin.createKey('Desk', 'organiser');
  const page = await visit(url, { viewport: SCREENS.phone });
  await unlockAdmin(page, key.token);
  await page.follow('Players');
  await page.enter('Name', 'Kept Kim');
  await page.choose('Register');
  await page.sees('1 sign-in card to hand over');

  await lockButton(page).click();
  await page.sees('Lock, and lose 1 card?');
  await inspect(page, 'cards-lock');
  await page.choose('Cancel');
  const [leaving] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
  await leaving.dismiss();
  await service.admin.revokeKey(key.id);
  await page.reload();
  await page.sees('This tab still holds 1 card');
  await inspect(page, 'cards-waiting');
  expect(await namesOnCards(page)).toEqual([]);

  await unlockAdmin(page, ADMIN_TOKEN);
  await page.follow('Players');
  await page.sees('1 sign-in card to hand over');
  expect(await ownersOfCodes(page)).toEqual(['Kept Kim']);
  await page.choose('Download CSV');
  await page.sees('Downloaded');
  await lockButton(page).click();
  await page.sees('Unlock the console');
  expect(await page.evaluate('JSON.stringify(sessionStorage)')).not.toContain('Kim');
});

it('new cards have the public address, and end tokens only if that is asked for', async () => {
  const club = await startService({ FOURFOLD_PUBLIC_URL: 'https://school.example/games' });
  const [ada, ben] = (await club.admin.enrol(['Ada Lis', 'Ben'])).items;
  const fates = () =>
    Promise.all([club.anyone.signInWithCode(ada.code), club.anyone.withToken(ben.token).me()].map(refusal));
  const page = await adminAt(club.url, 'players', { viewport: SCREENS.phone });
  await page.choose('Manage Ben');
  await page.confirm('New card');
  await page.sees('Ben has a new card');
  await page.follow('New cards…');
  await page.enter('Paste or type a name on each line', 'ada\tlis\nBne');
  await page.confirm('Make 2 cards');
  await page.sees('Not enrolled: "Bne". No card was made.');
  expect(await fates()).toEqual(['accepted', 'accepted']);

  await page.choose('List every player');
  await page.lacks('Not enrolled');
  await eventually(async () => expect(await page.locator('textarea').inputValue()).toBe('Ada Lis\nBen'));
  await page.confirm('Make 2 cards');

  await page.sees('2 sign-in cards to hand over');
  expect(await ownersOfCodes(page, club)).toEqual(['Ada Lis', 'Ben']);
  expect(await fates()).toEqual(['401 unauthenticated', 'accepted']);
  expect(await page.getByRole('textbox', { name: 'Sign-in link of Ben' }).inputValue()).toMatch(
    /^https:\/\/school.example\/games\/#\/account\?link=/,
  );
  expect(await page.getByText('These links point at').count()).toBe(0);
  await inspect(page, 'cards-new');

  await page.enter('Paste or type a name on each line', 'Ben');
  await page.getByLabel('Also issue tokens').check();
  await page.confirm('Make 1 card');
  await page.sees('Made 1 new card');
  expect(await fates()).toEqual(['401 unauthenticated', '401 unauthenticated']);
  expect(await ownersOfCodes(page, club)).toEqual(['Ben', 'Ada Lis']);
});

it('a large workbook asks for its sheet, and for the columns that make the name', async () => {
  const page = await adminAt(url, 'players/enrol', { viewport: SCREENS.phone });
  const Notes = range(1, 9000).map((number) => [`A note, number ${number}`]);
  await upload(
    page,
    workbook({
      Notes,
      '4a': [
        ['Name', 'Vorname', 'Ort'],
        ['Falk', 'Heike', 'Trier'],
      ],
    }),
  );

  await page.getByLabel('Which of its sheets?').selectOption('4a');
  await page.sees('"Vorname" or "Ort" could hold a part of the name.');
  await inspect(page, 'enrol-name-columns');
  for (const name of ['Vorname', 'Name']) await page.getByRole('checkbox', { name, exact: true }).click();
  await page.sees('Heike Falk');
  await page.choose('Enrol 1 player');

  await page.sees('Enrolled 1 player.');
  expect(await namesOnCards(page)).toEqual(['Heike Falk']);
});
