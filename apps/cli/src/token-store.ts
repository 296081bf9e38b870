import envPaths from 'env-paths';
import { accessSync, constants, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../failure.js';

/** Longer than any name, so the one cannot be taken for the other. */
export const TOKEN = /^ff_[\w-]{43}$/;

/**
 * The tokens of those who have played here, a file each, so that two terminals never overwrite each other.
 * They are kept by server, so that no server can ask for another's.
 */
export class TokenStore {
  private readonly folder: string;

  /** It fails now if it cannot write, and not after a token has been issued, which would lose that name for good. */
  constructor(env: NodeJS.ProcessEnv, url: string) {
    const dataDirectory = env.FOURFOLD_DATA_DIR?.trim() || envPaths('fourfold', { suffix: '' }).data;
    this.folder = join(dataDirectory, 'tokens', serverName(url));
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      accessSync(this.folder, constants.W_OK);
    } catch (error) {
      throw new Failure(
        `Cannot keep tokens (${(error as Error).message}). Set FOURFOLD_DATA_DIR to another folder.`,
      );
    }
  }

  find(playerId: string): string | undefined {
    const token = existsSync(this.fileOf(playerId)) ? readFileSync(this.fileOf(playerId), 'utf8').trim() : '';
    return TOKEN.test(token) ? token : undefined;
  }

  keep(playerId: string, token: string): void {
    writeFileSync(this.fileOf(playerId), `${token}\n`, { mode: 0o600, flush: true });
  }

  private fileOf(playerId: string): string {
    return join(this.folder, `${encodeURIComponent(playerId)}.token`);
  }
}

/** The embedded store is served on whichever port is free, so all of this machine counts as one server. */
function serverName(url: string): string {
  const { hostname, origin } = new URL(url);
  return ['127.0.0.1', 'localhost', '[::1]'].includes(hostname) ? 'local' : encodeURIComponent(origin);
}
