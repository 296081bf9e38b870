import { jest } from '@jest/globals';
import { exportJWK, generateKeyPair, decodeJwt, SignJWT } from 'jose';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { atEnd } from './cleanup.js';

const CLIENT = { client_id: 'fourfold', client_secret: 'the-secret-that-the-provider-gave' };

// The provider's own pages load a font from the internet.
const LOGIN_PAGE = `<!doctype html><title>Provider</title><meta name="viewport" content="width=device-width">
  <form method="post"><label>Account <input name="account"></label> <button>Continue</button> <button name="cancel">Cancel</button> <button name="expired">Expire</button></form>`;

const CLAIMS = { openid: ['sub'], profile: ['name'], email: ['email'] };

/**
 * A real OpenID provider on loopback, for a service at `publicUrl`. Any account signs in, and is its own subject.
 * `path` ends its issuer. It offers `scopes`, of which the client may have `clientScope`. It takes only `method` from
 * the client, whatever `metadata` makes it advertise. `client` adds to the client's registration.
 */
export async function startProvider(
  publicUrl,
  {
    path = '',
    scopes = Object.keys(CLAIMS),
    clientScope,
    method = 'client_secret_post',
    metadata,
    client,
  } = {},
) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const origin = `http://127.0.0.1:${port}`;
  const issuer = origin + path;
  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  let forgery;

  // It warns that it keeps its sessions in memory.
  const warnings = jest.spyOn(console, 'warn').mockReturnValue();
  const provider = new Provider(issuer, {
    clients: [
      {
        ...CLIENT,
        redirect_uris: [`${publicUrl}/`],
        token_endpoint_auth_method: method,
        ...(clientScope && { scope: clientScope }),
        ...client,
      },
    ],
    claims: Object.fromEntries(scopes.map((scope) => [scope, CLAIMS[scope]])),
    enabledJWA: { idTokenSigningAlgValues: ['RS256', 'HS256'] },
    jwks: { keys: [{ ...(await exportJWK(privateKey)), kid: 'only' }] },
    cookies: { keys: ['cookie key'] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_, accountId) => ({
      accountId,
      claims: () => ({ sub: accountId, name: `Pupil ${accountId}`, email: `${accountId}@school.example` }),
    }),
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
  });
  warnings.mockRestore();
  provider.use(async (context, next) => {
    // By itself it takes either way of sending the secret, as many providers do not.
    if (
      context.path === '/token' &&
      Boolean(context.get('authorization')) !== (method === 'client_secret_basic')
    ) {
      context.status = 401;
      context.body = { error: 'invalid_client', error_description: `this client must use ${method}` };
      return;
    }
    await next();
    if (context.path.endsWith('/openid-configuration')) Object.assign(context.body, metadata);
    if (!forgery || !context.body?.id_token) return;
    context.body.id_token = await new SignJWT({ ...decodeJwt(context.body.id_token), ...forgery.claims })
      .setProtectedHeader({ alg: 'RS256', kid: 'only' })
      .sign(forgery.key);
    forgery = undefined;
  });

  async function logIn(request, response) {
    if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
    const form = new URLSearchParams(await text(request));
    if (form.has('cancel'))
      return provider.interactionFinished(request, response, { error: 'access_denied' });
    // As Keycloak does.
    if (form.has('expired'))
      return provider.interactionFinished(request, response, {
        error: 'temporarily_unavailable',
        error_description: 'authentication_expired',
      });

    const accountId = form.get('account');
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope(scopes.join(' '));
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }
  const answer = provider.callback();
  server.on('request', (request, response) => {
    if (request.url.startsWith('/interaction/')) return logIn(request, response);
    request.originalUrl = request.url;
    request.url = request.url.slice(path.replace(/\/$/, '').length);
    return answer(request, response);
  });

  async function stop() {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  }
  atEnd(stop);

  return {
    issuer,
    environment: {
      FOURFOLD_OIDC_ISSUER: issuer,
      FOURFOLD_OIDC_CLIENT_ID: CLIENT.client_id,
      FOURFOLD_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      FOURFOLD_PUBLIC_URL: publicUrl,
    },
    stop,
    resume: () => once(server.listen(port, '127.0.0.1'), 'listening'),
    /** Its next ID token has these claims, and is signed with this key. */
    forgeNext: (claims, key = privateKey) => void (forgery = { claims, key }),

    /** Does what a browser would, from the provider's URL. Resolves with the query that it would come back with. */
    async visit(url, form) {
      const cookies = [];
      for (let next = new URL(url); ;) {
        if (next.origin !== origin) return next.search;
        const response = await fetch(next, {
          redirect: 'manual',
          headers: { cookie: cookies.join('; ') },
          ...(next.pathname.startsWith('/interaction/') && {
            method: 'POST',
            body: new URLSearchParams(form),
          }),
        });
        cookies.push(...response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]));
        await response.body?.cancel();
        next = new URL(response.headers.get('location'), next);
      }
    },
  };
}
