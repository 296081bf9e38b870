import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { decode, requireSize } from '#sheets';
import { Failure } from '../../failure.js';
import { syncFolder } from './sync-folder.js';

const MOST_BYTES = 100 * 1024 * 1024;

/**
 * A private file that is changed in its own encoding, and synced after each change. It is never emptied and written
 * anew, so no failure can cost what it held. If it does not exist, the first addition makes it.
 */
export class LockedTextFile {
  private descriptor?: number;
  private bytes: Buffer = Buffer.alloc(0);

  constructor(readonly path: string) {}

  open(): void {
    if (!existsSync(this.path)) return;
    const stats = statSync(this.path);
    if (!stats.isFile()) throw new Failure(`${this.path} is a folder or a device. Name a file.`);
    requireSize(stats.size, MOST_BYTES);
    this.descriptor = this.lock(this.path, 'r+');
    // The run that held the lock may have put another file in this one's place.
    if (fstatSync(this.descriptor).ino !== statSync(this.path).ino) throw this.inUse();
    this.bytes = readFileSync(this.descriptor);
  }

  get text(): string {
    return decode(this.bytes);
  }

  /** Returns how to take the addition back. */
  append(text: string): () => void {
    const descriptor = (this.descriptor ??= this.lock(this.path, 'wx+'));
    const [before, added] = [this.bytes, this.encode(text)];
    const undo = (): void => {
      ftruncateSync(descriptor, before.length);
      this.bytes = before;
    };
    try {
      makePrivate(descriptor);
      writeAt(descriptor, added, before.length);
      fsyncSync(descriptor);
      syncFolder(dirname(this.path));
    } catch (error) {
      undo();
      throw error;
    }
    this.bytes = Buffer.concat([before, added]);
    return undo;
  }

  /** As `append`, but to `text` in place of what the file holds. A whole copy takes the file's place, or nothing changes. */
  rewriteAndAppend(text: string, addition: string): () => void {
    const path = realpathSync(this.path);
    const partial = `${path}.${randomUUID()}.partial`;
    const hasMark = /^(fffe|feff|efbbbf)/.test(this.bytes.toString('hex', 0, 3));
    const before = this.encode((hasMark ? '\uFEFF' : '') + text.replace(/^\uFEFF/, ''));
    const bytes = Buffer.concat([before, this.encode(addition)]);
    const descriptor = this.lock(partial, 'wx+');
    try {
      writeAt(descriptor, bytes, 0);
      fsyncSync(descriptor);
      renameSync(partial, path);
    } catch (error) {
      closeSync(descriptor);
      rmSync(partial, { force: true });
      throw error;
    }
    this.close();
    [this.descriptor, this.bytes] = [descriptor, bytes];
    syncFolder(dirname(path));
    return () => {
      ftruncateSync(descriptor, before.length);
      this.bytes = before;
    };
  }

  /** Each new text must be as long as the old one, and both ASCII. */
  replace(pairs: readonly (readonly [old: string, text: string])[]): void {
    if (this.descriptor === undefined) return;
    makePrivate(this.descriptor);
    for (const [old, text] of pairs) {
      const [sought, bytes] = [this.encode(old), this.encode(text)];
      for (let at = this.bytes.indexOf(sought); at >= 0; at = this.bytes.indexOf(sought, at + 1)) {
        writeAt(this.descriptor, bytes, at);
        bytes.copy(this.bytes, at);
      }
    }
    fsyncSync(this.descriptor);
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }

  private lock(path: string, flags: string): number {
    // A native addon, loaded only when it is needed.
    const { tryLock } = createRequire(import.meta.url)('fs-native-extensions') as {
      tryLock: (descriptor: number) => boolean;
    };
    const descriptor = openSync(path, flags, 0o600);
    if (tryLock(descriptor)) return descriptor;
    closeSync(descriptor);
    throw this.inUse();
  }

  private inUse(): Failure {
    return new Failure(`Another run is adding to ${this.path}. Wait for it to end.`);
  }

  private encode(text: string): Buffer {
    const mark = this.bytes.toString('hex', 0, 2);
    if (mark === 'fffe') return Buffer.from(text, 'utf16le');
    return mark === 'feff' ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text);
  }
}

function makePrivate(descriptor: number): void {
  if (fstatSync(descriptor).mode & 0o077) fchmodSync(descriptor, 0o600);
}

function writeAt(descriptor: number, bytes: Buffer, position: number): void {
  for (let done = 0; done < bytes.length;)
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
}
