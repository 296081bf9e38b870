import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newToken } from '#access';

export function adminTokenFile(dataDirectory: string): string {
  return join(dataDirectory, 'admin-token');
}

/** Reads the token in the data directory, making it first if there is none. Call it with the directory locked. */
export function keepAdminToken(dataDirectory: string): string {
  const file = adminTokenFile(dataDirectory);
  const kept = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
  if (kept !== '') return kept;

  const token = newToken();
  writeFileSync(file, `${token}\n`, { mode: 0o600, flush: true });
  return token;
}
