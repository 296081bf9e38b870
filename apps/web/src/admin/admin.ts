import type { AdminClient, FourfoldClient, Keyholder, Role } from '#client';
import { includesRole } from '#contract';
import { adminToken, service } from '../state/accounts.js';
import { stored } from '../state/stored.js';

/** Whose token has unlocked this tab. */
export const keyholder = stored<Keyholder | null>('sessionStorage', 'keyholder', null);

export function admin(client: FourfoldClient = service): AdminClient {
  return client.asAdmin(adminToken.value);
}

export function mayActAs(role: Role): boolean {
  return keyholder.value !== null && includesRole(keyholder.value.role, role);
}
