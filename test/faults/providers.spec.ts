import { describe, expect, it } from '@jest/globals';
import { createDatabase } from '../support/databases.js';
import { serve } from '../support/processes.js';
import { startProvider } from '../support/provider.js';
import { connectTo, environmentFor, startService } from '../support/service.js';

const [BASIC, POST] = ['client_secret_basic', 'client_secret_post'];

const providerWith = (options) => startProvider('http://127.0.0.1:1', options);

async function signIn(provider, { anyone }, form = { account: 'ola' }, start = anyone.beginSignIn()) {
  const { url, secret } = await start;
  return anyone.finishSignIn(secret, await provider.visit(url, form));
}

const problemOf = (promise) =>
  promise.then(
    () => 'accepted',
    ({ problem }) => problem,
  );

/** Resolves with what the person is told, and with the node's whole log. */
async function failure(provider, changes, attempt = (node) => signIn(provider, node)) {
  const node = await serve({
    ...environmentFor(await createDatabase({ isMigrated: true })),
    ...provider.environment,
    LOG_LEVEL: 'trace',
    ...changes,
  });
  const problem = await problemOf(attempt(await connectTo(node.url)));
  return { problem, log: (await node.kill('SIGTERM')).stderr };
}

it('the provider is always told to ask who it is', async () => {
  const { anyone } = await startService((await providerWith()).environment);

  expect(new URL((await anyone.beginSignIn()).url).searchParams.get('prompt')).toBe('login');
});

it.each([
  [BASIC, [BASIC]],
  [BASIC, [BASIC, POST]],
  [BASIC, undefined],
  [POST, [POST]],
  [POST, [BASIC, POST]],
  [POST, [BASIC]],
  [POST, undefined],
])('a client that is registered for %s signs in where %j is advertised', async (method, advertised) => {
  const provider = await providerWith({
    method,
    metadata: { token_endpoint_auth_methods_supported: advertised },
  });

  expect((await signIn(provider, await startService(provider.environment))).ticket).not.toBeNull();
});

it.each(['/pupils', '/pupils/'])(
  'a link to the issuer %s holds with and without a final slash in the setting',
  async (path) => {
    const provider = await providerWith({ path });
    const exact = await startService(provider.environment);
    const { id } = await exact.anyone.register('Ola', undefined, (await signIn(provider, exact)).ticket);
    const twin = path.endsWith('/') ? provider.issuer.slice(0, -1) : `${provider.issuer}/`;

    const other = await exact.restart(undefined, { FOURFOLD_OIDC_ISSUER: twin });

    expect((await signIn(provider, other)).player.id).toBe(id);
  },
);

describe('a sign-in goes on without the account’s name', () => {
  it.each([
    ['has no scope for it', { scopes: ['openid'] }],
    ['has no endpoint for it', { metadata: { userinfo_endpoint: undefined } }],
  ])('if the provider %s', async (_, options) => {
    const provider = await providerWith(options);

    expect(await signIn(provider, await startService(provider.environment))).toEqual({
      player: null,
      ticket: expect.any(String),
      account: null,
    });
  });

  it('by a restart, if the client is not allowed the scopes', async () => {
    const provider = await providerWith({ clientScope: 'openid' });
    const club = await startService(provider.environment);

    const { restart } = await problemOf(signIn(provider, club));

    expect(await signIn(provider, club, undefined, restart)).toEqual({
      player: null,
      ticket: expect.any(String),
      account: null,
    });
  });
});

it('an expired login is restarted, once', async () => {
  const provider = await providerWith();
  const club = await startService(provider.environment);

  const { restart } = await problemOf(signIn(provider, club, { expired: '' }));
  const second = await problemOf(signIn(provider, club, { expired: '' }, restart));

  expect([second.code, second.restart]).toEqual(['sign-in-failed', undefined]);
  expect((await signIn(provider, club, undefined, restart)).account).toContain('Pupil ola');
});

describe('the log names the cause, and the person is not told to wait,', () => {
  const HS256 = { id_token_signed_response_alg: 'HS256' };
  const WRONG = { FOURFOLD_OIDC_CLIENT_SECRET: 'a-stale-secret' };

  it.each([
    ['an HS256 token', { client: HS256 }, {}, /signed with HS256.*RS256/],
    [
      'an HS256 token that is not advertised',
      { client: HS256, metadata: { id_token_signing_alg_values_supported: ['RS256'] } },
      {},
      /signed with HS256/,
    ],
    [
      'an expired secret',
      { client: { client_secret_expires_at: 1 } },
      {},
      /its client secret is expired.*_CLIENT_SECRET/,
    ],
    ['a wrong secret', {}, WRONG, /invalid_client: client authentication failed.*_CLIENT_SECRET/],
    ['a wrong secret in a header', { method: BASIC }, WRONG, /invalid_client: client authentication failed/],
    [
      'another issuer',
      { metadata: { issuer: 'https://other.example' } },
      {},
      /calls itself https:\/\/other.example/,
    ],
  ])('for %s', async (_, options, changes, cause) => {
    const provider = await providerWith(options);

    const { problem, log } = await failure(provider, changes);

    expect(problem).toMatchObject({
      code: 'provider-unavailable',
      detail: expect.stringContaining('an admin'),
    });
    expect(log).toMatch(cause);
    expect(log).not.toMatch(/a-stale-secret|the-secret-that|\bola\b/);
  });

  it('for an expired login', async () => {
    const provider = await providerWith();

    const { problem, log } = await failure(provider, {}, (node) => signIn(provider, node, { expired: '' }));

    expect(problem.detail).toBe('The provider’s page was open for too long. Sign in again.');
    expect(log).toContain('temporarily_unavailable: authentication_expired');
    expect(log).not.toContain(problem.restart.secret);
  });

  it.each([
    ['unauthorized_client', 'No ola@school.example\nwith c0de here', 'unauthorized_client: No … with … here'],
    ['access_denied', 'ola is not assigned', 'access_denied'],
  ])('for %s, without the person or their code', async (error, description, cause) => {
    const provider = await providerWith();

    const { problem, log } = await failure(provider, {}, async ({ anyone }) => {
      const { url, secret } = await anyone.beginSignIn();
      const state = new URL(url).searchParams.get('state');
      const query = { state, iss: provider.issuer, code: 'c0de', error, error_description: description };
      return anyone.finishSignIn(secret, String(new URLSearchParams(query)));
    });

    expect(problem.detail).not.toContain('later');
    expect(log).toContain(cause);
    expect(log).not.toMatch(/\bola\b|c0de/);
  });
});
