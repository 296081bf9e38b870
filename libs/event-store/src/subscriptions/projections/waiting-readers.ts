interface Reader {
  readonly position: number;
  readonly release: () => void;
}

/** Readers who wait for a projection to reach a position. */
export class WaitingReaders {
  private readonly readers = new Set<Reader>();
  private reached = 0;

  get isEmpty(): boolean {
    return this.readers.size === 0;
  }

  /** Resolves with how many events short of `position` the projection is when the wait ends. */
  waitFor(position: number, patienceMs: number): Promise<number> {
    return new Promise((resolve) => {
      const release = (): void => {
        clearTimeout(timer);
        this.readers.delete(reader);
        resolve(Math.max(0, position - this.reached));
      };
      const reader = { position, release };
      const timer = setTimeout(release, patienceMs);
      this.readers.add(reader);
    });
  }

  reach(position: number): void {
    this.reached = position;
    for (const reader of this.readers) {
      if (reader.position <= position) reader.release();
    }
  }

  /** The projection has halted at this position. */
  giveUpAt(position: number): void {
    this.reached = position;
    for (const reader of this.readers) reader.release();
  }
}
