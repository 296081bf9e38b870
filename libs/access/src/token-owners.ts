import type { PlayerPrincipal } from '#principal';

/** Provided by the feature that keeps players, which this library may not import. */
export abstract class TokenOwners {
  abstract authenticate(token: string): Promise<PlayerPrincipal | undefined>;
}
