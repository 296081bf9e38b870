import { expect, it } from '@jest/globals';
import { exec } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { temporaryDirectory } from '../support/directories.js';
import { fromRoot } from '../support/processes.js';
import { startReceiver } from '../support/receiver.js';
import { FIRST_WINS, startService } from '../support/service.js';
import { adminAt, inspect, SCREENS, signedIn } from './browser.js';

const ON_A_PHONE_IN_TOKYO = { viewport: SCREENS.phone, timezoneId: 'Asia/Tokyo' };

async function startClub(environment) {
  const service = await startService(environment);
  const players = [await service.register('Ola'), await service.register('Jan')];
  return { ...service, win: () => service.play(...players, FIRST_WINS) };
}

it('an admin adds a webhook though the reply is lost, sees it fail, resumes it and deletes it', async () => {
  const [club, receiver] = [await startClub({ FOURFOLD_WEBHOOK_PRIVATE: 'on' }), await startReceiver()];
  const page = await adminAt(club.url, 'webhooks', ON_A_PHONE_IN_TOKYO);
  await page.sees('No webhooks yet');
  await page.enter('URL', 'bot.example');
  await page.choose('Add the webhook');
  await page.sees('must be an http or https URL');

  await page.loseReplies('**/v1/admin/webhooks');
  await page.enter('URL', `${receiver.url}/${'long'.repeat(30)}`);
  await page.choose('Add the webhook');
  await page.sees('may have been added');
  await page.unrouteAll();
  await page.reload();
  await page.choose('Send it again');
  const secret = await page.getByLabel('Secret', { exact: true }).inputValue();
  await inspect(page, 'webhook-secret');
  await page.choose('I have copied it');

  receiver.answer = () => [503, { 'retry-after': '7200' }];
  await club.win();
  await page.sees('Event 13 was not delivered: it answered 503.');
  const { items } = await club.admin.webhooks();
  expect(items).toHaveLength(1);
  await page.sees(
    new Date(items[0].retryAt).toLocaleTimeString('en-GB', { timeZone: 'Asia/Tokyo', timeStyle: 'short' }),
  );
  await inspect(page, 'webhook-retrying');

  receiver.answer = () => [410];
  await page.choose('Try now');
  await page.sees('it answered 410.');
  receiver.answer = () => [200];
  await page.choose('Resume');
  await page.sees('Up to date');
  expect(receiver.verified(secret).map(({ type }) => type)).toEqual(['GameWon', 'GameWon', 'GameWon']);

  await page.confirm('Delete');
  await page.sees('No webhooks yet');

  // Only typed, and never added.
  await page.enter('URL', 'https://discord.com/api/webhooks/1/a');
  await page.sees('no link until FOURFOLD_PUBLIC_URL is set');
  expect(await page.getByLabel('Format').inputValue()).toBe('discord');
  await page.enter('URL', receiver.url.replace('//', '//ola:hush@'));
  await page.getByLabel('Format').selectOption('slack');
  await page.choose('Add the webhook');
  await page.sees('ola:***@');
  await page.sees('slack · Game');
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain('hush');
});

it.each(['public', 'players'])(
  'the proof’s command works as it is copied, where reads are %s',
  async (reads) => {
    const club = await startClub({
      FOURFOLD_SIGNING_KEY: 'a secret of more than 32 characters',
      FOURFOLD_READS: reads,
    });
    const { id } = await club.win();
    const page = await signedIn(club.url, await club.register(), {
      ...ON_A_PHONE_IN_TOKYO,
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await page.goto(`${club.url}/#/games/${id}`);
    await page.sees('Proof of this game');
    expect(await page.getByLabel('Check it').filter({ visible: true }).count()).toBe(0);
    await page.getByText('Proof of this game').click();

    await page.loseReplies('**/proof', 1);
    const [download] = await Promise.all([page.waitForEvent('download'), page.choose('Download the proof')]);
    await page.sees(`Downloaded proof-${id}.json.`);
    const HOME = temporaryDirectory();
    // An open club's command must not depend on where the browser saves its files.
    if (reads === 'players') await download.saveAs(join(HOME, 'Downloads', download.suggestedFilename()));
    await page.choose('Copy: Check it');
    await page.sees('Copied.');

    const copied = await page.evaluate('navigator.clipboard.readText()');
    const { stdout } = await promisify(exec)(copied, {
      cwd: fromRoot('.'),
      env: { PATH: process.env.PATH, HOME, npm_config_offline: 'true' },
    });
    expect([copied.includes('\n'), stdout]).toEqual([false, expect.stringContaining('The proof holds')]);
    await inspect(page, 'game-proof');
  },
);
