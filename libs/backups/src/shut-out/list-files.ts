import { appendFile, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Head, StoredEvent } from '#event-store';
import { makeFolder, orIfAbsent } from '../backup-folder.js';

/** The events that a restore must not undo. None has more than ids. A reinstatement is listed to end a suspension that is. */
export const SHUT_OUT_TYPES = [
  ...['PlayerErased', 'PlayerSuspended', 'PlayerReinstated'],
  ...['TokenReplaced', 'TokenEnded', 'IdentityUnlinked'],
  ...['KeyRevoked', 'NoteErased', 'WebhookDeleted'],
];

/** One event a line, as `fourfold tail --json` prints them. */
export const SHUT_OUT_FILE = 'shut-out.ndjson';

/** How far the log had got, and the list with it. */
const LAST_EVENT_FILE = 'last-event.json';

export type ShutOut = Pick<StoredEvent, 'stream' | 'version' | 'type' | 'data' | 'at' | 'hash'>;

export interface LastEvent extends Head {
  readonly seenAt: string;
}

/** Each once and oldest first, from the lists in these folders. Nothing, if none has a list. */
export async function readShutOuts(...folders: string[]): Promise<ShutOut[] | undefined> {
  const texts = await Promise.all(folders.map((folder) => readText(join(folder, SHUT_OUT_FILE))));
  if (texts.every((text) => text === undefined)) return undefined;

  const entries = texts
    .flatMap((text = '') => text.split('\n'))
    .flatMap((line) => (parse(line) as ShutOut | undefined) ?? []);
  return [...new Map(entries.map((entry) => [entry.hash, entry])).values()]
    .filter(({ type }) => SHUT_OUT_TYPES.includes(type))
    .sort((a, b) => a.at.localeCompare(b.at) || a.version - b.version);
}

/** With a line feed before them too, since a crash can leave half a line. */
export async function appendShutOuts(folder: string, events: readonly ShutOut[]): Promise<void> {
  const lines = events.map(({ stream, version, type, data, at, hash }) =>
    JSON.stringify({ stream, version, type, data, at, hash }),
  );
  await makeFolder(folder);
  await appendFile(join(folder, SHUT_OUT_FILE), lines.map((line) => `\n${line}`).join(''), {
    mode: 0o600,
    flush: true,
  });
}

export async function readLastEvent(folder: string): Promise<LastEvent | undefined> {
  return parse((await readText(join(folder, LAST_EVENT_FILE))) ?? '') as LastEvent | undefined;
}

/** It need not wait for the disk: without it, the log is read again. */
export async function writeLastEvent(folder: string, last: LastEvent): Promise<void> {
  const file = join(folder, LAST_EVENT_FILE);
  await writeFile(`${file}.partial`, JSON.stringify(last), { mode: 0o600 });
  await rename(`${file}.partial`, file);
}

function readText(file: string): Promise<string | undefined> {
  return readFile(file, 'utf8').catch(orIfAbsent(undefined));
}

/** Nothing for a blank line, or for one that a crash has cut. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}
