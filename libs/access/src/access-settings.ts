import type { Club } from '#contract';

export const ACCESS_SETTINGS = Symbol('access settings');

export interface ProviderSettings {
  readonly issuer: string;
  readonly clientId: string;
  readonly clientSecret: string;
  /** Where people reach the web app. It ends in a slash. */
  readonly publicUrl: string;
}

export interface AccessSettings extends Readonly<Omit<Club, 'issuer' | 'publicUrl'>> {
  /** Where people reach the web app. It ends in a slash. */
  readonly publicUrl?: string;
  /** The root token. With none, admin routes are off. */
  readonly adminToken?: string;
  readonly rateLimit: boolean;
  /** With none, there is no sign-in. */
  readonly provider?: ProviderSettings;
}
