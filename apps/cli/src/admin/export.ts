import { createWriteStream, existsSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { ExportHeader, ExportTrailer } from '#client';
import { headText } from '#contract';
import { Failure, fileFailure } from '../failure.js';
import { counted, print, printJson, type Shell } from '../shell.js';
import { type AdminOptions, withAdmin } from './with-admin.js';

export function exportTo(file: string, options: AdminOptions, shell: Shell): Promise<void> {
  return withAdmin(options, shell, async ({ admin, bar }) => {
    let lastLine = '';

    async function* text(): AsyncGenerator<string> {
      let [header, done] = [undefined as ExportHeader | undefined, 0];
      for await (const lines of admin.export()) {
        header ??= JSON.parse(String(lines[0])) as ExportHeader;
        if (header.events === 0 && file !== '-' && statSync(file, { throwIfNoEntry: false })?.size) {
          throw new Failure(`The store is empty, so ${file} is left as it is.`);
        }
        lastLine = String(lines.at(-1));
        done += lines.length;
        if (file !== '-' || !shell.stdout.isTTY)
          bar.show('Exporting', done, header.events + header.players + 2);
        yield `${lines.join('\n')}\n`;
      }
    }

    if (file === '-') await pipeline(text(), shell.stdout, { end: false });
    else
      await save(Readable.from(text()), file).catch((error: unknown) =>
        Promise.reject(fileFailure(`write ${file}`, error)),
      );
    bar.clear();

    const { events, players, head } = JSON.parse(lastLine) as ExportTrailer;
    const report = file === '-' ? shell.stderr : shell.stdout;
    if (options.json) printJson(report, { events, players, head });
    else
      print(
        report,
        `Exported ${counted(events, 'event')} and ${counted(players, 'player')}. Head:\n${headText(head)}`,
      );
  });
}

/** Written aside and renamed, so that a failure leaves an earlier backup as it was, and no half of a new one. */
async function save(text: Readable, file: string): Promise<void> {
  const write = (to: Writable): Promise<void> =>
    /\.gz$/i.test(file) ? pipeline(text, createGzip(), to) : pipeline(text, to);

  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new Failure(`${file} is a folder. Name a file.`);
  if (existing && !existing.isFile()) return write(createWriteStream(file));

  const target = existsSync(file) ? realpathSync(file) : file;
  const partial = `${target}.${process.pid}.partial`;
  try {
    await write(createWriteStream(partial, { mode: 0o600, flush: true }));
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}
