import { beforeAll, expect, it } from '@jest/globals';
import { startService } from '../support/service.js';
import { unlockAdmin, visit } from './browser.js';

let url;

beforeAll(async () => {
  ({ url } = await startService());
});

it('the app is sent as each browser takes it, and is the same in every encoding', async () => {
  const [script] = /assets\/index[^"]*\.js/.exec(await (await fetch(url)).text());
  const read = (encoding) => fetch(`${url}/${script}`, { headers: { 'accept-encoding': encoding } });
  const plain = await (await read('identity')).text();

  for (const encoding of ['br', 'gzip']) {
    const reply = await read(encoding);
    expect(Object.fromEntries(reply.headers)).toMatchObject({
      'content-encoding': encoding,
      'content-type': expect.stringContaining('javascript'),
      'cache-control': expect.stringContaining('immutable'),
      vary: expect.stringMatching(/accept-encoding/i),
    });
    expect(await reply.text()).toBe(plain);
  }
  expect((await fetch(`${url}/${script}.br`)).status).toBe(404);
});

it('the console is loaded only by whoever opens it, and can be tried again if that fails', async () => {
  const page = await visit(url);
  await page.sees('Quick match');
  await page.route('**/admin-page*', (route) => route.abort(), { times: 1 });

  await page.goto(`${url}/#/admin`);
  await page.sees('This part of the app could not be loaded.');
  await page.choose('Try again');

  await page.sees('Unlock the console');
  await unlockAdmin(page);
});

it('the console takes the focus once it has loaded, as any page does', async () => {
  const page = await visit(`${url}/#/account`);
  await page.follow('Admin');

  await page.sees('Unlock the console');
  expect(await page.evaluate("document.querySelector('main').contains(document.activeElement)")).toBe(true);
});
