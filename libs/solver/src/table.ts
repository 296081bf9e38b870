/** Above any score. */
const UNBOUNDED = 64;

/**
 * What is known of the scores of positions: the newest to claim a slot keeps it. A slot is two words: the key's low word,
 * and the bounds beside what its place does not tell of the high one. So no position is ever taken for another.
 */
export class Table {
  private readonly slots: Int32Array;

  /** It has 2^`bits` slots of 8 bytes. `bits` is from 16. */
  constructor(private readonly bits: number) {
    this.slots = new Int32Array(2 << bits);
  }

  clear(): void {
    this.slots.fill(0);
  }

  /** Given `low`, it differs for every `high`. */
  hash(low: number, high: number): number {
    const mixed = Math.imul(low, 0x85ebca6b);
    return Math.imul(high ^ mixed ^ (mixed >>> 15), 0x9e3779b1);
  }

  /** Both bounds in one number, which is 0 if nothing is known. */
  read(low: number, hash: number): number {
    const slot = (hash >>> (32 - this.bits)) << 1;
    const bounds = (this.slots[slot + 1] ?? 0) ^ (hash << this.bits);
    return this.slots[slot] === low && bounds >>> 16 === 0 ? bounds : 0;
  }

  write(low: number, hash: number, bounds: number): void {
    const slot = (hash >>> (32 - this.bits)) << 1;
    this.slots[slot] = low;
    this.slots[slot + 1] = (hash << this.bits) | bounds;
  }
}

export const lowerOf = (bounds: number): number => (bounds & 0xff) - UNBOUNDED;

export const upperOf = (bounds: number): number => UNBOUNDED - (bounds >> 8);

export const withLower = (bounds: number, lower: number): number => (bounds & 0xff00) | (lower + UNBOUNDED);

export const withUpper = (bounds: number, upper: number): number =>
  (bounds & 0xff) | ((UNBOUNDED - upper) << 8);
