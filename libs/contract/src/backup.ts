import type { Head } from './operations.js';
import type { Page } from './page.js';
import type { Integer, Time } from './scalars.js';

export interface Backup {
  /** Its path on the server. */
  file: string;
  madeAt: Time;
  /** Of the log that it holds. */
  head: Head;
  bytes: Integer;
}

export interface BackupPage extends Page<Backup> {
  /** Where the server keeps them, or `null` if it makes none. */
  folder: string | null;
  /** Why the last attempt failed, for a person. It is `null` again once one has succeeded. */
  failure: string | null;
}
