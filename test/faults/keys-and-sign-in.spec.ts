import { beforeAll, expect, it } from '@jest/globals';
import { newCard } from '#client';
import { plainCode } from '#contract';
import { createDatabase, runSql, tablesWith } from '../support/databases.js';
import { eventually } from '../support/eventually.js';
import { serve } from '../support/processes.js';
import { startProvider } from '../support/provider.js';
import { connectTo, environmentFor, FIRST_WINS, refusal } from '../support/service.js';
import { listen } from '../support/streams.js';

let provider, location, processes, here, there;

beforeAll(async () => {
  provider = await startProvider('http://127.0.0.1:1');
  location = await createDatabase();
  const environment = {
    ...environmentFor(location),
    ...provider.environment,
    FOURFOLD_READS: 'players',
    LOG_LEVEL: 'trace',
  };
  processes = await Promise.all([1, 2].map(() => serve(environment)));
  [here, there] = await Promise.all(processes.map(({ url }) => connectTo(url)));
});

async function signIn(begins, finishes, account) {
  const { url, secret } = await begins.anyone.beginSignIn();
  return finishes.anyone.finishSignIn(secret, await provider.visit(url, { account }));
}

it('a key that one node revokes is refused by the other straight after the reply, and loses its stream there', async () => {
  const { id, token } = await here.admin.createKey('Hall', 'reader');
  const display = there.anyone.withToken(token);
  const stream = await listen(display, (client) => client.watchLobby());

  await here.admin.revokeKey(id);

  expect(await refusal(display.games())).toBe('401 unauthenticated');
  expect(await stream.ended).toMatchObject({ code: 'unauthenticated' });
});

it('each step of a sign-in can go to another node, and so can the end of a token', async () => {
  const { ticket } = await signIn(here, there, 'ola');
  const phone = here.anyone.withToken((await here.anyone.register('Ola', undefined, ticket)).token);
  const laptop = there.anyone.withToken((await signIn(there, here, 'ola')).player.token);
  expect(await laptop.me()).toEqual(await phone.me());

  await phone.endToken(3);

  expect(await refusal(laptop.replaceToken())).toBe('401 unauthenticated');
  await eventually(async () => expect(await refusal(laptop.me())).toBe('401 unauthenticated'));
});

it('of those who race on two nodes to take one identity, one has it', async () => {
  const { ticket } = await signIn(here, here, 'wanted');

  const outcomes = await Promise.all(
    [here, there, here, there].map(async (node, index) =>
      refusal(
        index < 2
          ? node.anyone.register(`Racer ${index}`, undefined, ticket)
          : (await node.register()).link(ticket),
      ),
    ),
  );

  expect(outcomes.sort()).toEqual([...Array(3).fill('409 already-linked'), 'accepted']);
});

it('no code or link of a card, right or wrong, is in a node’s log or in any table', async () => {
  const node = await serve({ ...environmentFor(location), LOG_LEVEL: 'trace' });
  const { admin, anyone } = await connectTo(node.url);
  const cards = [await admin.createPlayer('Cardholder'), newCard()];

  const outcomes = [];
  for (const { code, linkSecret } of cards)
    outcomes.push(
      await refusal(anyone.signInWithCode(code)),
      await refusal(anyone.signInWithCode(`${code}!`)),
      await refusal(anyone.signInWithLink(linkSecret)),
      await refusal(anyone.signInWithLink(linkSecret)),
    );
  const { stdout, stderr } = await node.kill('SIGTERM');

  expect(outcomes.map((outcome) => outcome === 'accepted')).toEqual([
    true,
    false,
    true,
    ...Array(5).fill(false),
  ]);
  expect(stderr).toContain('/v1/sign-in/code');
  expect(stderr).toContain('/v1/sign-in/link');
  const database = { query: (sql, values) => runSql(location.url, sql, values) };
  expect(await tablesWith(database, 'Cardholder')).not.toEqual([]);
  for (const secret of cards.flatMap(({ code, linkSecret }) => [code, plainCode(code), linkSecret])) {
    expect(stdout + stderr).not.toContain(secret);
    expect(await tablesWith(database, secret)).toEqual([]);
  }
});

it('no note, key, or subject is in a node’s log, even at its most talkative', async () => {
  const key = await here.admin.createKey('Secret desk', 'organiser');
  const { id } = await here.play(await here.register(), await here.register(), FIRST_WINS);
  await here.anyone.asAdmin(key.token).voidGame(id, 'other', { note: 'Secret note' });
  await refusal(here.admin.adjudicate(id, 'red', { note: 'Secret note' }));
  provider.forgeNext({ exp: 1 });
  await refusal(signIn(here, here, 'Secret subject'));
  const { url, secret } = await here.anyone.beginSignIn();
  const query = await provider.visit(url, { account: 'Secret account' });
  const { ticket, account } = await here.anyone.finishSignIn(secret, query);
  await refusal(here.anyone.finishSignIn(secret, query));

  const { stderr } = await processes[0].kill('SIGTERM');

  expect(stderr).toContain('A sign-in has failed');
  expect([stderr.includes('Secret'), stderr.includes(key.token)]).toEqual([false, false]);
  expect(account).toContain('Secret account');
  for (const text of [
    secret,
    ticket,
    new URLSearchParams(query).get('code'),
    provider.environment.FOURFOLD_OIDC_CLIENT_SECRET,
  ])
    expect(stderr).not.toContain(text);
});
