import type { Role } from '#client';
import { stored } from '../../state/stored.js';

export interface UnclaimedKey {
  readonly name: string;
  readonly role: Role;
  readonly token: string;
  /** Whether the service has said so. */
  readonly isMade: boolean;
}

/** It is saved before it is sent, and until its token is copied, so that neither a lost reply nor a reload loses it. */
export const unclaimedKey = stored<UnclaimedKey | null>('sessionStorage', 'unclaimed-key', null);
