import { printable, type Shell } from '../shell.js';

const WIDTH = 24;
const ERASE_TO_END = '\u001B[K';

/** One line of a terminal. Anywhere else it writes nothing. */
export class ProgressBar {
  private isShown = false;

  constructor(private readonly stream: Shell['stderr']) {}

  show(label: string, done: number, total: number | null): void {
    if (!this.stream.isTTY) return;
    const line = printable(`${label} ${total === null ? done.toLocaleString('en') : bar(done, total)}`);
    this.stream.write(`\r${line.slice(0, (this.stream.columns || 80) - 1)}${ERASE_TO_END}`);
    this.isShown = true;
  }

  clear(): void {
    if (this.isShown) this.stream.write(`\r${ERASE_TO_END}`);
    this.isShown = false;
  }
}

function bar(done: number, total: number): string {
  const share = done >= total ? 1 : done / total;
  const cells = '#'.repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, '-');
  return `[${cells}] ${Math.floor(share * 100)}% ${done.toLocaleString('en')} of ${total.toLocaleString('en')}`;
}
