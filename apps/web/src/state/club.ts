import type { Club } from '#client';
import { useRead } from './use-read.js';

/** Nothing, until it has been read. */
export function useClub(): Club | undefined {
  return useRead(['club'], (client) => client.club()).value;
}

/** The host of the club's OpenID provider, which is all that the service knows it by. */
export function useProvider(): string | undefined {
  const issuer = useClub()?.issuer;
  return issuer ? new URL(issuer).host : undefined;
}
