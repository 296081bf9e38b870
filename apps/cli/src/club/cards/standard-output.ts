import { fstatSync, fsyncSync, ftruncateSync, writeFileSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { Failure, fileFailure } from '../../failure.js';
import { printable } from '../../shell.js';

/** For text that must not be taken for delivered unless it was. */
export class StandardOutput {
  /** If it is a file on a disk. The identity outlasts being emptied. */
  readonly file?: { readonly descriptor: number; readonly identity: string; readonly wasEmpty: boolean };

  constructor(private readonly stream: Writable & { readonly fd?: number }) {
    if (stream.fd === undefined) return;
    const stats = fstatSync(stream.fd, { bigint: true });
    const identity = `${stats.dev}:${stats.ino}:${stats.birthtimeNs}`;
    if (stats.isFile()) this.file = { descriptor: stream.fd, identity, wasEmpty: stats.size === 0n };
  }

  async print(text: string): Promise<void> {
    const lines = `${printable(text)}\n`;
    try {
      if (this.file) writeWhole(this.file.descriptor, lines);
      else await handOver(this.stream, lines);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw fileFailure('print the cards', error);
      throw new Failure('Cannot print the cards: nothing is reading the output.');
    }
  }
}

/** Node's own stream takes a short write for a whole one, and does not sync. */
function writeWhole(descriptor: number, text: string): void {
  const { size } = fstatSync(descriptor);
  try {
    writeFileSync(descriptor, text);
    fsyncSync(descriptor);
  } catch (error) {
    if (fstatSync(descriptor).size > size) ftruncateSync(descriptor, size);
    throw error;
  }
}

function handOver(stream: Writable, text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    stream.write(text, (error) => {
      if (error) {
        // The event follows this call, and the program's listener would end the process: for a closed pipe, with 0.
        stream.removeAllListeners('error').on('error', () => undefined);
        reject(error);
      } else resolve();
    });
  });
}
