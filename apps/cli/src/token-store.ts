import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { TOKEN } from '#contract';
import { Failure } from './failure.js';
import { dataDirectory, isThisMachine } from './this-machine.js';

export function tokenFolder(env: NodeJS.ProcessEnv, url: string): string {
  // The embedded store is served on whichever port is free, so all of this machine counts as one server.
  const server = isThisMachine(url) ? 'local' : encodeURIComponent(new URL(url).origin);
  return join(dataDirectory(env), 'tokens', server);
}

/**
 * The tokens of those who have played here, a file each, so that two terminals never overwrite each other.
 * They are kept by server, so that no server can ask for another's.
 */
export class TokenStore {
  readonly folder: string;

  constructor(env: NodeJS.ProcessEnv, url: string, subfolder = '') {
    this.folder = join(tokenFolder(env, url), subfolder);
  }

  /** Call it before a token is issued: failing to keep one would lose that name for good. */
  requireWritable(): void {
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

  all(): string[] {
    const files = existsSync(this.folder) ? readdirSync(this.folder) : [];
    return files.flatMap((file) => this.find(file.replace(/\.token$/, '')) ?? []);
  }

  keep(playerId: string, token: string): void {
    writeFileSync(this.fileOf(playerId), `${token}\n`, { mode: 0o600, flush: true });
  }

  private fileOf(playerId: string): string {
    return join(this.folder, `${encodeURIComponent(playerId)}.token`);
  }
}
