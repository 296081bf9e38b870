import {
  AuthorizationResponseError,
  ClientError,
  ResponseBodyError,
  WWWAuthenticateChallengeError,
} from 'openid-client';

const MAX_DESCRIPTION = 500;

interface OAuthError {
  readonly error?: unknown;
  readonly error_description?: unknown;
}

/** Keycloak's, for a login page that was left open. It expects a new start. */
export function isExpiredLogin(error: unknown): boolean {
  return error instanceof AuthorizationResponseError && error.error_description === 'authentication_expired';
}

/** A provider can offer a scope, and not allow it to this client. */
export function refusesScope(error: unknown): boolean {
  return error instanceof AuthorizationResponseError && error.error === 'invalid_scope';
}

export function refusesClient(error: unknown): boolean {
  if (error instanceof ResponseBodyError) return error.error !== 'invalid_grant';
  return error instanceof WWWAuthenticateChallengeError || statusOf(error) === 401;
}

/** The issuer that discovery found, if it is not the one that was asked for. */
export function advertisedIssuer(error: unknown): string | undefined {
  if (!(error instanceof ClientError) || error.code !== 'OAUTH_JSON_ATTRIBUTE_COMPARISON_FAILED')
    return undefined;
  return (error.cause as { body?: { issuer?: string } }).body?.issuer;
}

export function isWrongIssuer(error: unknown): boolean {
  return advertisedIssuer(error) !== undefined || statusOf(error) === 404;
}

/** Like `HS256`, if the ID token was refused for being signed with the client's secret. */
export function sharedKeyAlgorithm(error: unknown): string | undefined {
  type Details = { alg?: unknown; header?: { alg?: unknown } } | undefined;
  const details = ((error as Error).cause as Error | undefined)?.cause as Details;
  return ['HS256', 'HS384', 'HS512'].find((name) => name === (details?.alg ?? details?.header?.alg));
}

/** For the operator. Only messages and descriptions go in, since an error's details can hold the subject. */
export async function causeOf(error: unknown, secrets: readonly string[]): Promise<string> {
  const { message, cause } = error as Error;
  const answer = await answerIn(error);
  // Why somebody was denied is about them, and may name them.
  const description = answer.error === 'access_denied' ? undefined : answer.error_description;
  const quoted = [answer.error, description]
    .filter((part) => typeof part === 'string')
    .map((part) => redacted(part, secrets));
  const facts = [message, (cause as Partial<Error> | undefined)?.message, statusOf(error), ...quoted];
  return [facts.filter(Boolean).join(': '), remedyFor(error)].filter(Boolean).join('. ');
}

function remedyFor(error: unknown): string | undefined {
  const [issuer, algorithm] = [advertisedIssuer(error), sharedKeyAlgorithm(error)];
  if (issuer) return `The provider calls itself ${issuer}, so check FOURFOLD_OIDC_ISSUER`;
  if (isWrongIssuer(error)) return 'Check FOURFOLD_OIDC_ISSUER';
  if (algorithm)
    return `The ID token is signed with ${algorithm}. Set the provider to sign with a key that it publishes, as with RS256`;
  if (refusesClient(error))
    return 'Check FOURFOLD_OIDC_CLIENT_ID, and whether FOURFOLD_OIDC_CLIENT_SECRET is wrong or has expired';
  if (refusesScope(error))
    return 'Allow this client the scopes profile and email, so that people see whose account they link';
  if (isExpiredLogin(error)) return 'The login page was open for too long, and needs a new start';
  return undefined;
}

async function answerIn(error: unknown): Promise<OAuthError> {
  if (error instanceof AuthorizationResponseError || error instanceof ResponseBodyError) return error;
  if (!(error instanceof WWWAuthenticateChallengeError)) return {};
  const body = (await error.response.json().catch(() => null)) as OAuthError | null;
  return { ...error.cause[0]?.parameters, ...body };
}

function statusOf(error: unknown): number | undefined {
  return error instanceof ClientError && error.cause instanceof Response ? error.cause.status : undefined;
}

/** Some providers quote what they were sent, or the person's address. Anybody can also make up the browser's query. */
function redacted(text: string, secrets: readonly string[]): string {
  return secrets
    .filter(Boolean)
    .reduce((rest, secret) => rest.replaceAll(secret, '…'), text)
    .split(/[\s\p{Cc}]+/u)
    .map((word) => (word.includes('@') ? '…' : word))
    .join(' ')
    .slice(0, MAX_DESCRIPTION);
}
