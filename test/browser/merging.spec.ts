import { expect, it } from '@jest/globals';
import { FIRST_WINS, startService } from '../support/service.js';
import { adminAt, inspect, rowsOf, SCREENS, signedIn } from './browser.js';

it('on a phone, a merge is previewed, refused, made though its replies are lost, and undone', async () => {
  const { url, register, play, admin } = await startService();
  const [old, ola, jan] = [
    await register('<b>Ola N</b>'),
    await register('Aleksandra'),
    await register('Jan'),
  ];
  for (const [first, second] of [
    [old, jan],
    [old, jan],
    [ola, jan],
    [ola, old],
  ])
    await play(first, second, FIRST_WINS);
  const waiting = await old.createGame();
  const owner = await signedIn(url, old);
  await owner.goto('about:blank');
  const page = await adminAt(url, 'players', { viewport: SCREENS.phone, timezoneId: 'Pacific/Auckland' });
  await page.choose('Manage <b>Ola N</b>');
  await page.enter('Account to keep', old.name);
  await page.choose('Preview');
  await page.sees('That is this account.');
  await page.choose('Choose another');
  await page.enter('Account to keep', 'aleks');
  await page.choose('Preview');

  await page.sees('Aleksandra would have 3 rated games');
  await page.sees('1 game between the two would count no more.');
  expect(await rowsOf(page, 'The two accounts')).toEqual([
    expect.stringMatching(/^<b>Ola N<\/b>\s+Closed\s+3\s+\d+$/),
    expect.stringMatching(/^Aleksandra\s+Kept\s+2\s+\d+$/),
  ]);
  await inspect(page, 'admin-merge');
  await page.confirm('Merge');
  await page.sees('This account has an unfinished game');

  await old.cancelGame(waiting.id);
  await page.loseReplies('**/*merge');
  await page.confirm('Merge');
  await page.sees('<b>Ola N</b> is merged into Aleksandra.');
  await page.sees('Its results count for Aleksandra.');
  await inspect(page, 'admin-merged');

  await owner.goto(`${url}/#/players/${old.id}`);
  await owner.sees('The account "<b>Ola N</b>" has been merged into "Aleksandra".');
  await owner.getByRole('heading', { name: 'Aleksandra', level: 1 }).waitFor();

  await page.confirm('Undo the merge');
  await page.sees('<b>Ola N</b> is an account of its own again.');
  expect(await admin.player(old.id)).not.toHaveProperty('mergedInto');
});
