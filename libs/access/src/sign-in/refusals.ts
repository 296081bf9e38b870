import { AuthorizationResponseError, ClientError, ResponseBodyError } from 'openid-client';
import type { AccessSettings, ProviderSettings } from '../access-settings.js';
import { isExpiredLogin, isWrongIssuer, refusesClient, refusesScope, sharedKeyAlgorithm } from './causes.js';

const ASK_ADMIN = 'Use your card, and tell an admin: the server’s log says what to change.';

/** The errors of an authorization that waiting can cure. */
const PASSING = ['temporarily_unavailable', 'server_error'];

export const OTHER_ISSUER = 'The answer came from another provider than this club’s.';

export class SignInFailed extends Error {
  readonly code = 'sign-in-failed';

  constructor(cause: string) {
    super(`${cause} Sign in again.`);
  }
}

export class ProviderUnavailable extends Error {
  readonly code = 'provider-unavailable';
}

class NoProvider extends Error {
  readonly code = 'not-found';
  override readonly message = 'This club has no sign-in provider. Use a token.';
}

export function requireProvider({ provider }: AccessSettings): ProviderSettings {
  if (!provider) throw new NoProvider();
  return provider;
}

/** Tells an attempt that has failed from a provider that does not work. */
export function refusalFor(error: unknown): SignInFailed | ProviderUnavailable {
  if (error instanceof AuthorizationResponseError && error.error === 'access_denied')
    return new SignInFailed('The sign-in was cancelled, or the provider did not allow it.');
  if (error instanceof ResponseBodyError && error.error === 'invalid_grant')
    return new SignInFailed('That sign-in has been used already, or took too long.');
  if (isExpiredLogin(error)) return new SignInFailed('The provider’s page was open for too long.');
  if (refusesScope(error)) return new SignInFailed('The provider does not give what this club asked for.');
  if (error instanceof AuthorizationResponseError && error.error.endsWith('_required'))
    return new SignInFailed('The provider could not ask who you are. Sign out there first.');
  if (error instanceof AuthorizationResponseError && !PASSING.includes(error.error))
    return new ProviderUnavailable(`The sign-in provider refuses this club’s request. ${ASK_ADMIN}`);
  if (refusesClient(error))
    return new ProviderUnavailable(
      'The sign-in provider refuses this server. Ask an admin to check its client id and secret, which may have expired.',
    );
  if (sharedKeyAlgorithm(error))
    return new ProviderUnavailable(
      `The sign-in provider signs its answers in a way that this server does not take. ${ASK_ADMIN}`,
    );

  const { code, cause } = error instanceof ClientError ? error : { code: undefined, cause: undefined };
  switch (code) {
    case 'OAUTH_JWT_TIMESTAMP_CHECK_FAILED':
      return new SignInFailed('The provider’s answer has expired, or its clock is wrong.');
    case 'OAUTH_JWT_CLAIM_COMPARISON_FAILED': {
      const { claim } = (cause as Error).cause as { claim: string };
      return new SignInFailed(
        claim === 'iss' ? OTHER_ISSUER : 'The provider’s answer is meant for another sign-in.',
      );
    }
    case 'OAUTH_INVALID_RESPONSE':
    case 'OAUTH_KEY_SELECTION_FAILED':
      return new SignInFailed('The provider’s answer is incomplete, or its signature is wrong.');
    case undefined:
    default:
      return new ProviderUnavailable('The sign-in provider does not answer as it should. Try again later.');
  }
}

export function refusalForDiscovery(error: unknown): ProviderUnavailable {
  return new ProviderUnavailable(
    isWrongIssuer(error)
      ? `This club has a wrong address for its sign-in provider. ${ASK_ADMIN}`
      : 'The sign-in provider cannot be reached. Try again later.',
  );
}
