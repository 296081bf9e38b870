import { ProgressBar } from '../admin/progress-bar.js';
import { print, type Shell } from '../shell.js';

const EVERY_MS = { terminal: 250, log: 10_000 };

/** How far a long run is, and the time left: a bar in a terminal, and anywhere else a line now and then. */
export class Progress {
  private done = 0;
  private readonly start = performance.now();
  private readonly bar: ProgressBar;
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly stream: Shell['stderr'],
    private readonly noun: string,
    private readonly total: number,
  ) {
    this.bar = new ProgressBar(stream);
    this.timer = setInterval(() => this.show(), EVERY_MS[stream.isTTY ? 'terminal' : 'log']);
  }

  add(count: number): void {
    this.done += count;
  }

  end(): void {
    clearInterval(this.timer);
    this.bar.clear();
  }

  private show(): void {
    const { done, total, noun } = this;
    const left =
      done > 0
        ? `, about ${durationText(((performance.now() - this.start) * (total - done)) / done)} left`
        : '';
    if (this.stream.isTTY) this.bar.show(`${noun}${left}`, done, total);
    else print(this.stream, `${noun}: ${done.toLocaleString('en')} of ${total.toLocaleString('en')}${left}.`);
  }
}

function durationText(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 100) return `${seconds} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
