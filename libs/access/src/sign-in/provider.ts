import { Inject, Injectable, Logger } from '@nestjs/common';
import { hash } from 'node:crypto';
import * as oidc from 'openid-client';
import type { SignInStart } from '#contract';
import { ACCESS_SETTINGS, type AccessSettings, type ProviderSettings } from '../access-settings.js';
import { identityCredential } from '../credentials.js';
import { newToken } from '../token.js';
import { OTHER_ISSUER, ProviderUnavailable, refusalFor, requireProvider, SignInFailed } from './refusals.js';

/** For each request to the provider. */
const TIMEOUT_SECONDS = 5;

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
    const provider = requireProvider(this.settings);
    const secret = newToken('');
    const { state, nonce, verifier } = checksOf(secret);
    const url = oidc.buildAuthorizationUrl(await this.discover(provider), {
      redirect_uri: provider.publicUrl,
      scope: 'openid',
      state,
      nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, secret };
  }

  /** Takes the query with which the browser came back. Resolves with the credential of whoever signed in. */
  async finish(secret: string, query: string): Promise<string> {
    const provider = requireProvider(this.settings);
    const { state, nonce, verifier } = checksOf(secret);
    const url = Object.assign(new URL(provider.publicUrl), { search: query });
    // The library checks these two as well, but tells them apart only by its wording.
    if (url.searchParams.get('state') !== state)
      throw new SignInFailed('This answer is not for the sign-in that was begun here.');
    const configuration = await this.discover(provider);
    const { issuer } = configuration.serverMetadata();
    if ((url.searchParams.get('iss') ?? issuer) !== issuer) throw new SignInFailed(OTHER_ISSUER);

    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await oidc.authorizationCodeGrant(configuration, url, checks).catch((error: unknown) => {
      throw logged(error, refusalFor(error));
    });
    const { iss, sub } = tokens.claims() as oidc.IDToken;
    if (!SUBJECT.test(sub)) throw new SignInFailed('The provider’s answer does not say who you are.');
    return identityCredential(iss, sub);
  }

  /** Anew for each sign-in, so that nobody is sent to a provider that is down. Those who ask together share it. */
  private discover({ issuer, clientId, clientSecret }: ProviderSettings): Promise<oidc.Configuration> {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- only marked so; the settings allow HTTP on loopback alone
    const onLoopback = issuer.startsWith('http:') ? [oidc.allowInsecureRequests] : [];
    const options = { timeout: TIMEOUT_SECONDS, execute: [oidc.enableNonRepudiationChecks, ...onLoopback] };
    return (this.discovery ??= oidc
      .discovery(new URL(issuer), clientId, clientSecret, undefined, options)
      .catch((error: unknown) => {
        throw logged(
          error,
          new ProviderUnavailable('The sign-in provider cannot be reached. Try again later.'),
        );
      })
      .finally(() => (this.discovery = undefined)));
  }
}

function checksOf(secret: string): Record<'state' | 'nonce' | 'verifier', string> {
  const derive = (purpose: string): string => hash('sha256', `${purpose} ${secret}`, 'base64url');
  return { state: derive('state'), nonce: derive('nonce'), verifier: derive('verifier') };
}

/** Only messages are logged: an error's details can hold the subject. */
function logged(error: unknown, refusal: Error): Error {
  const { message, cause, error: code } = error as Error & { error?: string };
  const why = [message, (cause as Partial<Error> | undefined)?.message, code].filter(Boolean);
  new Logger(Provider.name).warn(`A sign-in has failed: ${why.join(': ')}`);
  return refusal;
}
