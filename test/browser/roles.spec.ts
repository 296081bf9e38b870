import { beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { FIRST_WINS, refusal, startService } from '../support/service.js';
import { adminAt, inspect, rowsOf, SCREENS, signedIn, unlockAdmin, visit } from './browser.js';

const ON_A_PHONE_IN_TOKYO = { viewport: SCREENS.phone, timezoneId: 'Asia/Tokyo' };
const NOTE = '<img src=x> Seen with a solver.\nAsked twice.';

let service, url, ola, jan;

beforeAll(async () => {
  service = await startService({ FOURFOLD_READS: 'players' });
  ({ url } = service);
  [ola, jan] = [await service.register('Ola'), await service.register('Jan')];
});

async function holderOf(key, options) {
  const page = await visit(url, options);
  await unlockAdmin(page, key.token);
  return page;
}

/** Answers the question that a button asks, with a note. */
async function confirmWithNote(page, name, note) {
  await page.choose(name);
  if (name.startsWith('Void')) await page.getByRole('dialog').getByLabel('Reason').selectOption('cheating');
  await page.getByRole('dialog').getByLabel('Note').fill(note);
  await page.getByRole('dialog').getByRole('button', { name }).click();
}

const ORGANISERS = [
  'Void the game',
  'Register',
  'Enrol a list…',
  'New cards…',
  'Void games…',
  'New card',
  'Issue a token',
  'Void their games…',
];
const ADMINS = ['Erase the note', 'Rename', 'Suspend', 'Erase', 'Rebuild games'];

it.each([
  ['auditor', 'Games, Tournaments, Log, Players, Fair play, Health', []],
  ['organiser', 'Games, Tournaments, Record, Log, Players, Groups, Fair play, Seasons, Health', ORGANISERS],
  [
    'admin',
    'Games, Tournaments, Record, Log, Players, Groups, Fair play, Seasons, Keys, Webhooks, Health',
    [...ORGANISERS, ...ADMINS],
  ],
])('an %s is shown only what the role may use', async (role, tabs, actions) => {
  const [counted, noted] = [await service.play(ola, jan, FIRST_WINS), await service.play(ola, jan, [1, 2])];
  await service.admin.cancelGame(noted.id, { note: 'Stuck' });
  const page = await holderOf(await service.admin.createKey(`Our ${role}`, role));
  const offered = new Set();
  async function look(path, sign, open) {
    await page.goto(`${url}/#/admin/${path}`);
    await open?.();
    await page.sees(sign);
    for (const text of await page.locator('main :is(button, .button):visible').allInnerTexts())
      offered.add(text);
  }

  await look(`games/${counted.id}`, '4 in a line');
  await look(`games/${noted.id}`, 'Stuck');
  await look('players', 'Fair-play report', () => page.choose(/(Manage|Inspect) Ola/));
  await look(`fair-play/moves?player=${ola.id}`, 'Moves against the solver');
  await look('fair-play', /\d short wins? ·/);
  await look('health', 'At event');
  await look('keys', role === 'admin' ? 'Make a key' : 'The Keys tab needs the role admin.');
  await look(
    `fair-play/void?player=${ola.id}`,
    role === 'auditor' ? 'needs the role organiser' : 'This would void',
  );

  await page.sees(`Unlocked with the key Our ${role}. Role: ${role}.`);
  expect((await page.locator('.tabs a').allInnerTexts()).join(', ')).toBe(tabs);
  expect([...ORGANISERS, ...ADMINS].filter((action) => offered.has(action))).toEqual(actions);
});

it('a reader’s key has no console, shows a closed club, and locks the tab when it is revoked', async () => {
  const key = await service.admin.createKey('Hall', 'reader');
  const page = await holderOf(key);
  await page.sees('A reader’s key has no console');
  expect(await page.locator('.tabs').count()).toBe(0);
  await page.follow('the games');
  await page.sees('Live now');
  await page.locator('.skeleton').first().waitFor({ state: 'detached' });
  expect(await page.getByRole('alert').count()).toBe(0);

  await service.admin.revokeKey(key.id);

  await page.sees('The admin console is locked, since the key Hall has been revoked.');
  await page.sees('This needs a valid token.');
  await page.locator('.whoami').click();
  await page.follow('Admin');
  await page.enter('Admin token or key', key.token);
  await page.choose('Unlock');
  await page.sees('nor a key that works');
});

it('a key is made once though its reply and the page are lost, is shown once, and is revoked', async () => {
  const name = '<b>Ewa</b>';
  const page = await adminAt(url, 'keys', ON_A_PHONE_IN_TOKYO);
  const made = async () => (await service.admin.keys()).items.filter((key) => key.name === name);
  await page.loseReplies('**/v1/admin/keys');
  await page.enter('Whose key', name);
  await page.getByLabel('Role').selectOption('organiser');
  await page.choose('Make the key');
  await page.sees(`Making the key ${name}…`);
  await eventually(async () => expect(await made()).toHaveLength(1));
  // Replies stay lost until the page has gone, or one of its retries would get the key.
  await page.reload();
  await page.unrouteAll({ behavior: 'ignoreErrors' });

  await page.choose('Send it again');

  const token = await page.getByRole('textbox', { name: `Token of ${name}` }).inputValue();
  const [{ id, createdAt }, ...twins] = await made();
  expect([await service.anyone.asAdmin(token).me(), twins]).toEqual([{ id, name, role: 'organiser' }, []]);
  await page.choose('I have copied it');
  expect(await page.evaluate('JSON.stringify(sessionStorage)')).not.toContain(token);
  const entry = page.getByRole('listitem').filter({ hasText: name });
  expect(await entry.innerText()).toContain(
    new Date(createdAt).toLocaleTimeString('en-GB', { timeZone: 'Asia/Tokyo', timeStyle: 'short' }),
  );
  await page.loseReplies('**/v1/admin/keys/*', 1);
  await entry.getByRole('button', { name: 'Revoke' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await page.sees(`The key ${name} is revoked.`);
  expect(await refusal(service.anyone.asAdmin(token).me())).toBe('401 unauthenticated');
  await inspect(page, 'admin-keys');
});

it('an organiser adjudicates, voids and cancels with notes, which players do not see and an admin erases', async () => {
  const [live, waiting] = [await service.play(ola, jan, [1, 2]), await ola.createGame()];
  const page = await holderOf(await service.admin.createKey('Mr Kot', 'organiser'), ON_A_PHONE_IN_TOKYO);
  const player = await signedIn(url, jan);
  await player.goto(`${url}/#/games/${live.id}`);
  await page.goto(`${url}/#/admin/games/${live.id}`);
  await page.loseReplies('**/adjudicate', 1);

  await page.choose('Adjudicate');
  await page.getByLabel('Outcome').selectOption('green');
  await page.getByRole('dialog').getByLabel('Note').fill(NOTE);
  await inspect(page, 'admin-adjudicate');
  await page.getByRole('dialog').getByRole('button', { name: 'Adjudicate' }).click();

  await page.sees('The game is adjudicated.');
  const { result, message } = await ola.game(live.id);
  expect(result).toMatchObject({ winner: 'green', reason: 'adjudication' });
  expect(await page.locator('.written > p').innerText()).toBe(NOTE);
  await page.sees('By Mr Kot key with a note');
  await player.sees(message);
  expect(await player.content()).not.toContain('Seen with');
  await confirmWithNote(page, 'Void the game', 'Wrong board');
  await page.locator('.written').getByText('Wrong board').waitFor();
  await page.goto(`${url}/#/admin/games/${waiting.id}`);
  await confirmWithNote(page, 'End with no result', 'Left open');
  await page.locator('.written').getByText('Left open').waitFor();
  expect((await ola.game(waiting.id)).status).toBe('cancelled');

  const root = await adminAt(url, `games/${live.id}`);
  await root.sees('Wrong board');
  await inspect(root, 'admin-note');
  await root.confirm('Erase the note');
  await root.sees('The note is erased.');
  await root.lacks('Wrong board');
  expect((await service.admin.audit(live.id)).items.slice(-2).map(({ note }) => note)).toEqual([NOTE, null]);
});

it('a player’s history and the log say which key did what, and a misspelt type is refused', async () => {
  const cheat = await service.register('Cheat');
  const { id } = await service.play(cheat, jan, FIRST_WINS);
  const other = await service.admin.createKey('Deputy', 'admin');
  await service.anyone.asAdmin(other.token).renamePlayer(cheat.id, 'Suspect');
  const page = await holderOf(await service.admin.createKey('Head', 'admin'));
  await page.follow('Players');
  await page.choose('Manage Suspect');

  await confirmWithNote(page, 'Suspend', NOTE);

  await page.sees('Renamed, by Deputy');
  await page.sees('Suspended, by Head');
  expect(await page.locator('.written > p').innerText()).toBe(NOTE);
  await inspect(page, 'admin-history');
  await page.follow('Void games…');
  await confirmWithNote(page, 'Void 1 game', 'All of them');
  await page.sees('Voided 1 game.');
  expect((await service.admin.audit(id)).items.at(-1)).toMatchObject({
    actorName: 'Head',
    note: 'All of them',
  });

  await service.admin.erase(cheat.id);
  await page.follow('Players');
  await page.choose('History of a former player');
  await page.sees('Erased, by admin');
  expect(await page.locator('.written').count()).toBe(0);

  await page.setViewportSize(SCREENS.desktop);
  await page.goto(`${url}/#/admin/log?actor=admin:${other.id}`);
  await eventually(async () =>
    expect(await rowsOf(page, 'Events')).toEqual([expect.stringMatching(/Deputy key\s+PlayerRenamed/)]),
  );
  await page.enter('Type', 'GameVoidd');
  await page.choose('Search');
  await page.getByRole('alert').getByText('GameVoided').waitFor();
  expect(await rowsOf(page, 'Events')).toEqual([]);
});
