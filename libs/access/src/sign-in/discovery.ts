import * as oidc from 'openid-client';
import type { ProviderSettings } from '../access-settings.js';
import { advertisedIssuer } from './causes.js';

/** For each request to the provider. */
const TIMEOUT_SECONDS = 5;

const GOOGLE = 'https://accounts.google.com';

/** Of the two ways to send the client's secret: in the body, or in a header. */
type Way = 'likelier' | 'other';

/** The setting may differ from the provider's issuer by a final slash. Tokens and links have the provider's own. */
export function discover(
  { issuer, clientId, clientSecret }: ProviderSettings,
  way: Way,
): Promise<oidc.Configuration> {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- only marked so; the settings allow HTTP on loopback alone
  const onLoopback = issuer.startsWith('http:') ? [oidc.allowInsecureRequests] : [];
  const options = { timeout: TIMEOUT_SECONDS, execute: [oidc.enableNonRepudiationChecks, ...onLoopback] };
  const at = (url: string): Promise<oidc.Configuration> =>
    oidc.discovery(new URL(url), clientId, clientSecret, authentication(clientSecret, way), options);

  return at(issuer).catch((error: unknown) => {
    const twin = issuer.endsWith('/') ? issuer.slice(0, -1) : `${issuer}/`;
    if (advertisedIssuer(error) !== twin) throw error;
    return at(twin);
  });
}

/** The body is likelier wherever it may work, since providers disagree on how the header is encoded. */
function authentication(secret: string, way: Way): oidc.ClientAuth {
  return (metadata, ...request) => {
    const offered = metadata.token_endpoint_auth_methods_supported ?? [];
    const isBasicLikelier =
      offered.includes('client_secret_basic') && !offered.includes('client_secret_post');
    const method = isBasicLikelier === (way === 'likelier') ? oidc.ClientSecretBasic : oidc.ClientSecretPost;
    method(secret)(metadata, ...request);
  };
}

/** Without a prompt, the provider answers at once for the last person whom it saw in that browser. */
export function promptFor({
  issuer,
  prompt_values_supported: advertised,
}: oidc.ServerMetadata): 'login' | 'select_account' {
  // Google advertises no values, and documents none that asks for the password.
  const offered = Array.isArray(advertised) ? advertised : issuer === GOOGLE ? ['select_account'] : [];
  return offered.includes('select_account') && !offered.includes('login') ? 'select_account' : 'login';
}
