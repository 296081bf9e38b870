import { Inject, Injectable, Logger } from '@nestjs/common';
import { hash } from 'node:crypto';
import * as oidc from 'openid-client';
import type { SignInStart } from '#contract';
import { ACCESS_SETTINGS, type AccessSettings } from '../access-settings.js';
import { identityCredential } from '../credentials.js';
import { newToken } from '../token.js';
import { accountIn, accountScopes } from './account.js';
import { causeOf, isExpiredLogin, refusesClient, refusesScope } from './causes.js';
import { discover, promptFor } from './discovery.js';
import { OTHER_ISSUER, refusalFor, refusalForDiscovery, requireProvider, SignInFailed } from './refusals.js';

export interface SignedIn {
  /** The credential of whoever signed in. */
  readonly identity: string;
  /** It may take another request to the provider. */
  readonly describeAccount: () => Promise<string | null>;
}

/** Begins the secret of a sign-in that replaces a failed one, so that no node restarts it again. */
const RESTART = 'restart.';

const SUBJECT = /^[^\p{Cc}\p{Cs}]{1,255}$/u;

/**
 * OpenID Connect's code flow, with PKCE. The browser keeps one secret from which the state, the nonce and the verifier
 * follow, so any node can finish what another began.
 */
@Injectable()
export class Provider {
  private discovery?: Promise<oidc.Configuration>;

  constructor(@Inject(ACCESS_SETTINGS) private readonly settings: AccessSettings) {}

  async begin(): Promise<SignInStart> {
    return this.start(await this.discover(), newToken(''), true);
  }

  /** Takes the query with which the browser came back. */
  async finish(secret: string, query: string): Promise<SignedIn> {
    const provider = requireProvider(this.settings);
    const { state, nonce, verifier } = checksOf(secret);
    const url = Object.assign(new URL(provider.publicUrl), { search: query });
    // The library checks these two as well, but tells them apart only by its wording.
    if (url.searchParams.get('state') !== state)
      throw new SignInFailed('This answer is not for the sign-in that was begun here.');
    const configuration = await this.discover();
    const { issuer } = configuration.serverMetadata();
    if ((url.searchParams.get('iss') ?? issuer) !== issuer) throw new SignInFailed(OTHER_ISSUER);

    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const secrets = [provider.clientSecret, verifier, ...url.searchParams.getAll('code')];
    const causes: string[] = [];
    const tokens = await oidc
      .authorizationCodeGrant(configuration, url, checks)
      .catch(async (error: unknown) => {
        if (!refusesClient(error)) throw error;
        // Which way the client is registered for is not advertised. A refused client has not used up the code.
        causes.push(await causeOf(error, secrets));
        return oidc.authorizationCodeGrant(await discover(provider, 'other'), url, checks);
      })
      .catch(async (error: unknown) => {
        warn([...causes, await causeOf(error, secrets)]);
        if (secret.startsWith(RESTART) || !(isExpiredLogin(error) || refusesScope(error)))
          throw refusalFor(error);
        const restart = await this.start(configuration, newToken(RESTART), !refusesScope(error));
        throw Object.assign(refusalFor(error), { restart });
      });

    const claims = tokens.claims() as oidc.IDToken;
    if (!SUBJECT.test(claims.sub)) throw new SignInFailed('The provider’s answer does not say who you are.');
    return {
      identity: identityCredential(claims.iss, claims.sub),
      // Some providers keep names out of the ID token. A sign-in does not fail for want of one.
      describeAccount: async () =>
        accountIn(claims) ??
        (await oidc
          .fetchUserInfo(configuration, tokens.access_token, claims.sub)
          .then(accountIn, () => null)),
    };
  }

  private async start(
    configuration: oidc.Configuration,
    secret: string,
    asksForName: boolean,
  ): Promise<SignInStart> {
    const metadata = configuration.serverMetadata();
    const { state, nonce, verifier } = checksOf(secret);
    const url = oidc.buildAuthorizationUrl(configuration, {
      redirect_uri: requireProvider(this.settings).publicUrl,
      scope: ['openid', ...(asksForName ? accountScopes(metadata) : [])].join(' '),
      prompt: promptFor(metadata),
      state,
      nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, secret };
  }

  /** Anew for each sign-in, so that nobody is sent to a provider that is down. Those who ask together share it. */
  private discover(): Promise<oidc.Configuration> {
    return (this.discovery ??= discover(requireProvider(this.settings), 'likelier')
      .catch(async (error: unknown) => {
        warn([await causeOf(error, [])]);
        throw refusalForDiscovery(error);
      })
      .finally(() => (this.discovery = undefined)));
  }
}

function checksOf(secret: string): Record<'state' | 'nonce' | 'verifier', string> {
  const derive = (purpose: string): string => hash('sha256', `${purpose} ${secret}`, 'base64url');
  return { state: derive('state'), nonce: derive('nonce'), verifier: derive('verifier') };
}

function warn(causes: readonly string[]): void {
  new Logger(Provider.name).warn(`A sign-in has failed: ${[...new Set(causes)].join('. Then: ')}`);
}
