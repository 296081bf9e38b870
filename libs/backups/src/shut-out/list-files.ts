import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { v5 as uuidv5 } from 'uuid';
import type { Head, StoredEvent } from '#event-store';
import { orIfAbsent } from '../backup-folder.js';

/**
 * The events that a restore must not undo. None has more than ids. A reinstatement is listed to end a suspension that is, and a new card because it ends the old.
 * The end of a merge is listed so that erasing one account does not erase another that had been parted from it.
 */
export const SHUT_OUT_TYPES = [
  ...['PlayerErased', 'PlayerSuspended', 'PlayerReinstated', 'PlayerUnmerged'],
  ...['TokenReplaced', 'TokenEnded', 'IdentityUnlinked', 'CardIssued', 'LinkEnded'],
  ...['KeyRevoked', 'NoteErased', 'WebhookDeleted'],
];

/** One event a line, as `fourfold tail --json` prints them. */
export const SHUT_OUT_FILE = 'shut-out.ndjson';

/** How far the log had got, and the list with it. */
const LAST_EVENT_FILE = 'last-event.json';

export type ShutOut = Pick<StoredEvent, 'stream' | 'version' | 'type' | 'data' | 'at' | 'hash' | 'requestId'>;

/** A restore's own commands have request ids of version 5, which no other has. So they are not taken for new changes by the next restore. */
export function newRepeatId(): string {
  return uuidv5(randomUUID(), uuidv5.URL);
}

export function isRepeat({ requestId }: Pick<ShutOut, 'requestId'>): boolean {
  return requestId?.[14] === '5';
}

export function isShutOut(event: ShutOut): boolean {
  return SHUT_OUT_TYPES.includes(event.type) && !isRepeat(event);
}

export function inOrder(entries: readonly ShutOut[]): ShutOut[] {
  return entries.toSorted((a, b) => a.at.localeCompare(b.at) || a.version - b.version);
}

export interface LastEvent extends Head {
  readonly seenAt: string;
  /** The hashes of the heads of the backups that this log begins with. */
  readonly backups?: readonly string[];
}

/** Each once and oldest first, from the lists in these folders. Nothing, if none has a list. */
export async function readShutOuts(...folders: string[]): Promise<ShutOut[] | undefined> {
  const texts = await Promise.all(folders.map((folder) => readText(join(folder, SHUT_OUT_FILE))));
  if (texts.every((text) => text === undefined)) return undefined;

  const entries = texts
    .flatMap((text = '') => text.split('\n'))
    .flatMap((line) => (parse(line) as ShutOut | undefined) ?? []);
  return inOrder([...new Map(entries.map((entry) => [entry.hash, entry])).values()].filter(isShutOut));
}

/** They are on the disk when it returns. Each has a line feed before it too, since a crash can leave half a line. */
export function appendShutOuts(folder: string, events: readonly ShutOut[]): void {
  const lines = events.map(({ stream, version, type, data, at, hash }) =>
    JSON.stringify({ stream, version, type, data, at, hash }),
  );
  appendFileSync(join(folder, SHUT_OUT_FILE), lines.map((line) => `\n${line}\n`).join(''), {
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
