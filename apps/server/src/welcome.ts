import { networkInterfaces } from 'node:os';
import { placeOf } from '#database';
import { adminTokenFile } from './kept-secrets.js';
import type { Settings } from './settings.js';

/** What a newcomer needs to know once the service is up. */
export function welcome(url: string, settings: Settings): string {
  return `Fourfold is serving at ${url}

  Data         ${whereTheDataIs(settings)}
  Backups      ${whereTheBackupsAre(settings)}
  Admin token  ${whereTheAdminTokenIs(settings)}
  Network      ${whoCanConnect(settings.host, new URL(url).port)}

Try next:
  Open ${url} in a browser, and play.
  curl ${url}/v1/players -d '{"name": "Ola"}'
  ${url}/docs describes every route.
`;
}

export function whereTheDataIs({ databaseUrl, dataDirectory }: Settings): string {
  if (!databaseUrl) return `${dataDirectory} (embedded database)`;
  return `Postgres at ${String(placeOf(databaseUrl))}`;
}

function whereTheBackupsAre({ databaseUrl, backupDirectory, backupsKept }: Settings): string {
  if (databaseUrl) return 'none are made here. Back up Postgres, or run `fourfold export` each night.';
  return backupsKept > 0
    ? `${backupDirectory}, daily. Keep a copy of that folder on another disk.`
    : 'none, since FOURFOLD_BACKUPS_KEPT is 0.';
}

function whereTheAdminTokenIs({ adminToken, databaseUrl, dataDirectory }: Settings): string {
  if (adminToken) return 'from FOURFOLD_ADMIN_TOKEN';
  return databaseUrl
    ? 'none, so admin routes are off. Set FOURFOLD_ADMIN_TOKEN.'
    : adminTokenFile(dataDirectory);
}

function whoCanConnect(host: string, port: string): string {
  if (/^(127\.|localhost$|::1$)/.test(host)) return 'this machine only. Set HOST=0.0.0.0 to let others in.';
  if (host !== '0.0.0.0' && host !== '::') return `open to whoever can reach ${host}`;

  const addresses = Object.values(networkInterfaces())
    .flatMap((entries) => entries ?? [])
    .filter(({ internal, family }) => !internal && family === 'IPv4');
  return ['open to others', ...addresses.map(({ address }) => `at http://${address}:${port}`)].join(', ');
}
