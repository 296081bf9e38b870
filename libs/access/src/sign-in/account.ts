import type { ServerMetadata } from 'openid-client';

/** For the name and the address each, so that a long name does not push the address out. */
const MAX_CHARACTERS = 98;

/** Only those that the provider offers: some refuse a request with any other. */
export function accountScopes({ scopes_supported: offered }: ServerMetadata): string[] {
  return ['profile', 'email'].filter((scope) => offered?.includes(scope));
}

/** Like `Ola Nowak (ola@school.example)`, since a school can have two of one name. */
export function accountIn(claims: Readonly<Record<string, unknown>>): string | null {
  const name = lineOf(claims.name);
  const address = lineOf(claims.email) || lineOf(claims.preferred_username);
  return name && address && name !== address ? `${name} (${address})` : name || address || null;
}

function lineOf(claim: unknown): string {
  if (typeof claim !== 'string') return '';
  const line = claim.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, ' ').trim();
  return Array.from(line).slice(0, MAX_CHARACTERS).join('');
}
