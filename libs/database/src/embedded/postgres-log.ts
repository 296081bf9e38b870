import { DamagedData } from '../damage.js';

/** SQLSTATE: out of disk, memory or descriptors, no permission, an I/O error. */
const REFUSED_BY_SYSTEM = /^(53|42501|58030)/;

/** Where Postgres has no SQLSTATE for the system's error. */
const FAILED_WRITE = /^could not (write|fsync|create|extend|rename|remove)/;

export interface Complaint {
  readonly code: string;
  readonly message: string;
}

/** When Postgres gives up, PGlite says only that it has aborted. The reason is in what Postgres logged. */
export class PostgresLog {
  static readonly START_PARAMS = ['-c', 'log_line_prefix=%e '];

  lastError?: Complaint;
  /** It may come before the error: a configuration that cannot be read is then said to "contain errors". */
  private refusal?: Complaint;

  read(line: string): void {
    const [, code, severity, message] =
      /^(\w{5}) (LOG|ERROR|FATAL|PANIC): +(.*?)(?: at character \d+)?$/.exec(line) ?? [];
    if (!code || !message) return;
    if (severity !== 'LOG') this.lastError = { code, message };
    if (REFUSED_BY_SYSTEM.test(code) || (severity !== 'LOG' && FAILED_WRITE.test(message)))
      this.refusal = { code, message };
  }

  /** A start runs none of our SQL. So what Postgres complains of is either the system or its own files. */
  whyNoStart(cause: unknown): Error {
    if (this.refusal) return new Error(this.refusal.message);
    if (this.lastError) return new DamagedData(this.lastError.message);
    const { name, message } = cause as Partial<Error>;
    return new Error(name === 'RuntimeError' || !message ? 'Postgres crashed as it started' : message);
  }
}
