import type { Readable, Writable } from 'node:stream';

/** What a command takes from the process that it runs in. */
export interface Shell {
  readonly stdin: Readable & { readonly isTTY?: boolean };
  readonly stdout: Writable & { readonly isTTY?: boolean };
  readonly stderr: Writable & { readonly isTTY?: boolean; readonly columns?: number };
  readonly env: NodeJS.ProcessEnv;
  on(signal: NodeJS.Signals, listener: () => void): unknown;
}

/** Text from a server or a keyboard must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, '\uFFFD');
}

export function printJson(stream: Writable, value: unknown): void {
  print(stream, JSON.stringify(value, null, 2));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function print(stream: Writable, text: string): void {
  stream.write(`${printable(text)}\n`);
}
