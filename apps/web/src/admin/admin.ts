import type { AdminClient, FourfoldClient } from '#client';
import { adminToken, service } from '../state/accounts.js';

export function admin(client: FourfoldClient = service): AdminClient {
  return client.asAdmin(adminToken.value);
}
