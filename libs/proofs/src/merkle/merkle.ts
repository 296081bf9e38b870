import { hash } from 'node:crypto';

// The Merkle tree of RFC 9162, section 2.1.

/** The leaves from one index up to, and without, another. */
export type Range = readonly [from: number, to: number];

export interface TreeHead {
  readonly size: number;
  readonly root: Buffer;
}

const [LEAF, NODE] = [Buffer.of(0), Buffer.of(1)];

function sha256(...parts: Buffer[]): Buffer {
  return hash('sha256', Buffer.concat(parts), 'buffer');
}

export function leafHash(data: Buffer): Buffer {
  return sha256(LEAF, data);
}

export function nodeHash(left: Buffer, right: Buffer): Buffer {
  return sha256(NODE, left, right);
}

/** A subtree's two children. The left one has the largest power of two that leaves something for the right. */
export function halves([from, to]: Range): [Range, Range] {
  let left = 1;
  while (from + 2 * left < to) left *= 2;
  return [
    [from, from + left],
    [from + left, to],
  ];
}

export function rootOf(hashes: readonly Buffer[], range: Range = [0, hashes.length]): Buffer {
  const [from, to] = range;
  if (to - from < 2) return hashes[from] ?? sha256();
  const [left, right] = halves(range);
  return nodeHash(rootOf(hashes, left), rootOf(hashes, right));
}

/** Goes down from the root towards a leaf, until `isThere`. Gives that subtree, and its siblings from the bottom up. */
function descend(index: number, size: number, isThere: (range: Range) => boolean): [Range, ...Range[]] {
  const siblings: Range[] = [];
  let range: Range = [0, size];
  while (!isThere(range)) {
    const [left, right] = halves(range);
    const isLeft = index < left[1];
    siblings.unshift(isLeft ? right : left);
    range = isLeft ? left : right;
  }
  return [range, ...siblings];
}

/** The subtrees whose hashes prove a leaf. */
export function inclusionPath(index: number, size: number): Range[] {
  return descend(index, size, ([from, to]) => to - from === 1).slice(1);
}

/** The subtrees whose hashes prove that a tree began with a smaller one, which is not empty. */
export function consistencyPath(earlier: number, size: number): Range[] {
  const path = descend(earlier - 1, size, ([, to]) => to === earlier);
  // The one who checks has the earlier root already.
  return path[0][0] === 0 ? path.slice(1) : path;
}

export function isIncluded(
  leaf: Buffer,
  index: number,
  { size, root }: TreeHead,
  proof: readonly Buffer[],
): boolean {
  if (leaf.length !== 32 || !isWithin(index + 1, size)) return false;
  const path = inclusionPath(index, size);
  return proof.length === path.length && climb(leaf, index, path, proof).whole.equals(root);
}

export function isConsistent(earlier: TreeHead, { size, root }: TreeHead, proof: readonly Buffer[]): boolean {
  if (!isWithin(earlier.size, size)) return false;
  const [[start], ...path] = descend(earlier.size - 1, size, ([, to]) => to === earlier.size);
  const [first, ...rest] = start === 0 ? [earlier.root, ...proof] : proof;
  if (!first || rest.length !== path.length) return false;

  const { whole, upToStart } = climb(first, start, path, rest);
  return whole.equals(root) && upToStart.equals(earlier.root);
}

function isWithin(count: number, size: number): boolean {
  return Number.isSafeInteger(count) && Number.isSafeInteger(size) && count >= 1 && count <= size;
}

/** From the subtree at `start`: the root, and the root of the tree that ended with that subtree. */
function climb(
  subtree: Buffer,
  start: number,
  path: readonly Range[],
  proof: readonly Buffer[],
): { whole: Buffer; upToStart: Buffer } {
  let [whole, upToStart] = [subtree, subtree];
  for (const [step, [, to]] of path.entries()) {
    const sibling = proof[step] as Buffer;
    if (to > start) whole = nodeHash(whole, sibling);
    else [whole, upToStart] = [nodeHash(sibling, whole), nodeHash(sibling, upToStart)];
  }
  return { whole, upToStart };
}
