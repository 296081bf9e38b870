/** Who listens, by what they listen to. */
export class Audience<Listener> {
  private readonly byKey = new Map<string, Set<Listener>>();

  get isEmpty(): boolean {
    return this.byKey.size === 0;
  }

  of(key: string): ReadonlySet<Listener> | undefined {
    return this.byKey.get(key);
  }

  add(key: string, listener: Listener): void {
    this.byKey.set(key, (this.byKey.get(key) ?? new Set<Listener>()).add(listener));
  }

  delete(key: string, listener: Listener): void {
    const listeners = this.byKey.get(key);
    if (listeners?.delete(listener) && listeners.size === 0) this.byKey.delete(key);
  }
}
