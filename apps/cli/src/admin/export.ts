import { createWriteStream, existsSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { AdminClient, ExportDamage, ExportHeader, ExportTrailer } from '#client';
import { headText } from '#contract';
import { Failure, fileFailure } from '../failure.js';
import { counted, print, printJson, type Shell } from '../shell.js';
import { type AdminOptions, withAdmin } from './with-admin.js';

export interface ExportOptions extends AdminOptions {
  readonly force?: boolean;
}

export function exportTo(file: string, options: ExportOptions, shell: Shell): Promise<void> {
  return withAdmin(options, shell, async ({ admin, bar }) => {
    const holdsExport = file !== '-' && (await requireReplaceable(file, admin));
    let lastLine = '';

    async function* text(): AsyncGenerator<string> {
      let [header, done] = [undefined as ExportHeader | undefined, 0];
      for await (const lines of admin.export({ force: options.force })) {
        lastLine = String(lines.at(-1));
        requireSound(JSON.parse(lastLine) as LastLine, holdsExport && file);
        header ??= JSON.parse(String(lines[0])) as ExportHeader;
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

    const { events, players, head, faults } = JSON.parse(lastLine) as ExportTrailer;
    if (faults) print(shell.stderr, `The store is damaged, and so is this export:\n${faults.join('\n')}`);
    const report = file === '-' ? shell.stderr : shell.stdout;
    if (options.json) printJson(report, { events, players, head, faults });
    else
      print(
        report,
        `Exported ${counted(events, 'event')} and ${counted(players, 'player')}. Head:\n${headText(head)}`,
      );
  });
}

type LastLine = ExportDamage | ExportTrailer;

function requireSound(line: LastLine, exportInPlace: string | false): void {
  if (line.kind === 'damage')
    throw new Failure(
      `The store is damaged, so it is not exported. ${line.message} Run \`fourfold restore\`, or save what is left with --force.`,
    );
  if (line.faults && exportInPlace)
    throw new Failure(
      `The store is damaged, so ${exportInPlace} is left as it is. ${String(line.faults[0])} Name a new file.`,
    );
}

/** Resolves with whether the file holds an export. That may be the last copy of its events, unless the log has them too. */
async function requireReplaceable(file: string, admin: AdminClient): Promise<boolean> {
  const existing = statSync(file, { throwIfNoEntry: false });
  if (!existing?.isFile() || existing.size === 0) return false;
  const { readHeader } = await import('#server');
  const header = await readHeader(file).catch((error: unknown) =>
    Promise.reject(fileFailure(`read ${file}`, error)),
  );
  if (!header || 'backup' in header)
    throw new Failure(
      `${file} is ${header ? 'a backup, with more in it than an export' : 'no export'}, so it is left as it is. Name a new file.`,
    );

  const { position, hash } = header.head;
  if (position > 0 && (await admin.events({ after: position - 1, limit: 1 })).items[0]?.hash !== hash)
    throw new Failure(
      `${file} holds ${counted(position, 'event')}, and this store’s log does not begin with them, so the file is left as it is. Name a new file.`,
    );
  return true;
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
