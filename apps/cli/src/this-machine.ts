import envPaths from 'env-paths';
import { hostname as ownName, networkInterfaces } from 'node:os';

export function dataDirectory(env: NodeJS.ProcessEnv): string {
  return env.FOURFOLD_DATA_DIR?.trim() || envPaths('fourfold', { suffix: '' }).data;
}

export function isLoopback(url: string): boolean {
  return /^(127(\.\d+){3}|localhost|\[::1\])$/.test(new URL(url).hostname);
}

export function isThisMachine(url: string): boolean {
  const host = new URL(url).hostname.replace(/^\[|\]$/g, '');
  const addresses = Object.values(networkInterfaces()).flatMap((entries) => entries ?? []);
  return (
    isLoopback(url) || host === ownName().toLowerCase() || addresses.some(({ address }) => address === host)
  );
}
