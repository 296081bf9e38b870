import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newToken } from '#access';
import { CannotStart } from './cannot-start.js';
import { type Settings, SIGNING_KEY, type SigningKey } from './settings.js';

export function adminTokenFile(dataDirectory: string): string {
  return join(dataDirectory, 'admin-token');
}

export function signingKeyFile(dataDirectory: string): string {
  return join(dataDirectory, 'signing-key');
}

/** An embedded store keeps the secrets that the settings do not give. Call it with the data directory locked. */
export function withKeptSecrets(settings: Settings): Settings {
  const { databaseUrl, dataDirectory, adminToken, signer } = settings;
  if (databaseUrl) return settings;
  return {
    ...settings,
    adminToken: adminToken ?? keep(adminTokenFile(dataDirectory)),
    signer: signer ?? keepSigner(signingKeyFile(dataDirectory)),
  };
}

function keepSigner(file: string): SigningKey {
  const signer = SIGNING_KEY.read(keep(file));
  if (!signer) throw new CannotStart(`${file} must hold ${SIGNING_KEY.expected}.`);
  return signer;
}

/** Reads the secret in a file, making it first if there is none. */
function keep(file: string): string {
  const kept = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
  if (kept !== '') return kept;

  const secret = newToken();
  writeFileSync(file, `${secret}\n`, { mode: 0o600, flush: true });
  return secret;
}
