import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type FourfoldClient, isProblem } from '#client';
import type { Service } from './service.js';
import { dataDirectory, isThisMachine } from './this-machine.js';
import { TokenStore } from './token-store.js';

/** The token in the data directory is never sent to another machine, and is not that of `DATABASE_URL`. */
export function adminTokenFor({ url }: Service, env: NodeJS.ProcessEnv): string | undefined {
  const file = join(dataDirectory(env), 'admin-token');
  const kept = (): string =>
    isThisMachine(url) && !env.DATABASE_URL?.trim() && existsSync(file)
      ? readFileSync(file, 'utf8').trim()
      : '';
  return env.FOURFOLD_ADMIN_TOKEN?.trim() || kept() || undefined;
}

/** A client that may read, also in a closed club, if any token kept here will do. */
export async function readerFor(
  service: Service,
  env: NodeJS.ProcessEnv,
  adminToken = isThisMachine(service.url) ? adminTokenFor(service, env) : undefined,
): Promise<FourfoldClient> {
  if (await mayRead(service.client)) return service.client;

  for (const token of new TokenStore(env, service.url).all().concat(adminToken ?? [])) {
    const client = service.client.withToken(token);
    if (await mayRead(client)) return client;
  }
  return service.client;
}

async function mayRead(client: FourfoldClient): Promise<boolean> {
  return (await unlessClosed(client.games({ limit: 1 }))) !== undefined;
}

/** Resolves with nothing where a closed club refuses the read. */
export async function unlessClosed<Reply>(read: Promise<Reply>): Promise<Reply | undefined> {
  try {
    return await read;
  } catch (error) {
    if (isProblem(error, 'unauthenticated')) return undefined;
    throw error;
  }
}
