import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { consistencyPath, inclusionPath, isConsistent, isIncluded, leafHash, rootOf } from './merkle.js';
import { Frontier, TiledTree } from './tiles.js';

const sha256 = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
const leaves = (count) => Array.from({ length: count }, (_, index) => leafHash(Buffer.from(String(index))));
const hashesOn = (path, all) => path.map(([from, to]) => rootOf(all.slice(from, to)));
const OTHER = sha256(Buffer.from('other'));

/** Pairs each level from the left, and carries an odd one up. That is another way to the tree of RFC 9162. */
function bottomUp(level) {
  if (level.length === 1) return level[0];
  const above = [];
  for (let index = 0; index < level.length; index += 2)
    above.push(level[index + 1] ? sha256(Buffer.of(1), level[index], level[index + 1]) : level[index]);
  return bottomUp(above);
}

/** With a hash changed, left out or added. */
const damaged = (proof) => [
  ...proof.flatMap((_, index) => [proof.with(index, OTHER), proof.toSpliced(index, 1)]),
  [...proof, OTHER],
  [OTHER, ...proof],
];

describe('the Merkle tree', () => {
  it('hashes a leaf and a node apart, and nothing as the hash of nothing', () => {
    expect(leafHash(Buffer.of(7))).toEqual(sha256(Buffer.of(0, 7)));
    expect(rootOf([])).toEqual(sha256());
    for (let size = 1; size <= 20; size++) expect(rootOf(leaves(size))).toEqual(bottomUp(leaves(size)));
  });

  it('gives these paths in a tree of seven leaves, as ranges of leaves from the bottom up', () => {
    const text = (path) => path.map((range) => range.join('-')).join(' ');

    expect([0, 3, 4, 6].map((index) => text(inclusionPath(index, 7)))).toEqual([
      '1-2 2-4 4-7',
      '2-3 0-2 4-7',
      '5-6 6-7 0-4',
      '4-6 0-4',
    ]);
    expect([3, 4, 6, 7].map((from) => text(consistencyPath(from, 7)))).toEqual([
      '2-3 3-4 0-2 4-7',
      '4-7',
      '4-6 6-7 0-4',
      '',
    ]);
  });

  it('accepts the proof of each leaf, and no other proof, leaf, place or root', () => {
    for (let size = 1; size <= 11; size++) {
      const all = leaves(size);
      const tree = { size, root: rootOf(all) };
      all.forEach((leaf, index) => {
        const proof = hashesOn(inclusionPath(index, size), all);

        expect(isIncluded(leaf, index, tree, proof)).toBe(true);
        expect([
          ...damaged(proof).map((wrong) => isIncluded(leaf, index, tree, wrong)),
          ...[index - 1, index + 1, index + 0.5].map((place) => isIncluded(leaf, place, tree, proof)),
          isIncluded(OTHER, index, tree, proof),
          isIncluded(leaf, index, { size, root: OTHER }, proof),
        ]).not.toContain(true);
      });
    }
  });

  it('accepts the proof that it began with each smaller tree, and no other proof or root', () => {
    for (let size = 1; size <= 11; size++) {
      const all = leaves(size);
      const later = { size, root: rootOf(all) };
      for (let from = 1; from <= size; from++) {
        const [earlier, proof] = [
          { size: from, root: rootOf(all.slice(0, from)) },
          hashesOn(consistencyPath(from, size), all),
        ];

        expect(isConsistent(earlier, later, proof)).toBe(true);
        expect([
          ...damaged(proof).map((wrong) => isConsistent(earlier, later, wrong)),
          isConsistent({ ...earlier, root: OTHER }, later, proof),
          isConsistent(earlier, { ...later, root: OTHER }, proof),
          isConsistent({ ...later, size: size + 1 }, later, []),
          isConsistent({ ...earlier, size: 0 }, later, proof),
        ]).not.toContain(true);
      }
    }
  });
});

describe('a tree in tiles', () => {
  // Tiles of four have as many levels in a hundred leaves as those of 256 have in billions.
  const WIDTH = 4;

  function tiled(all) {
    const frontier = new Frontier(WIDTH);
    const full = all.flatMap((leaf) => frontier.add(leaf));
    const read = [];
    const tree = new TiledTree(
      all.length,
      async ({ level, index, width }) => {
        read.push(`${level}/${index}/${width}`);
        return (
          full.find((tile) => tile.level === level && tile.index === index)?.hashes ?? frontier.partial(level)
        );
      },
      WIDTH,
    );
    return { tree, full, read };
  }

  it('gives the root and the proofs of the whole tree', () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 140 }), fc.nat(), async (size, pick) => {
        const [all, index] = [leaves(size), pick % size];
        const { tree } = tiled(all);

        expect(await tree.root()).toEqual(bottomUp(all));
        expect(await tree.inclusion(index)).toEqual(hashesOn(inclusionPath(index, size), all));
        expect(await tree.consistencyFrom(index + 1)).toEqual(
          hashesOn(consistencyPath(index + 1, size), all),
        );
      }),
      { numRuns: 40 },
    ));

  it('reads only the tiles at its edge and above a leaf, and each once', async () => {
    const { tree, read } = tiled(leaves(16 + 16 + 4 + 3));

    await tree.root();
    expect(read.splice(0)).toEqual(['2/0/2', '1/2/1', '0/9/3']);
    for (const index of [20, 21]) await tree.inclusion(index);
    expect(read).toEqual(['0/5/4', '1/1/4']);
  });

  it('fills a tile above with the roots of those below', () => {
    const all = leaves(17);
    const below = [0, 1, 2, 3].map((index) => {
      const hashes = all.slice(4 * index, 4 * index + 4);
      return { level: 0, index, hashes, root: rootOf(hashes) };
    });

    expect(tiled(all).full).toEqual([
      ...below,
      { level: 1, index: 0, hashes: below.map(({ root }) => root), root: rootOf(all.slice(0, 16)) },
    ]);
  });

  it('has the empty root while it is empty', async () => {
    expect(await tiled([]).tree.root()).toEqual(sha256());
  });
});

const VECTORS = process.env.OUTSIDE_MERKLE;

if (VECTORS)
  describe('the published vectors of RFC 6962', () => {
    const vectors = (name) => JSON.parse(readFileSync(join(VECTORS, name), 'utf8'));
    const bytes = (text) => Buffer.from(text ?? '', 'base64');

    it('have these roots', () => {
      const { leavesHex, rootsHexBySize } = vectors('roots.json');
      const all = leavesHex.map((hex) => leafHash(Buffer.from(hex, 'hex')));

      expect(rootsHexBySize.map((_, size) => rootOf(all.slice(0, size)).toString('hex'))).toEqual(
        rootsHexBySize,
      );
    });

    it.each(vectors('inclusion.json'))('$file', ({ leafIdx, treeSize, root, leafHash, proof, wantErr }) => {
      expect(
        isIncluded(bytes(leafHash), leafIdx, { size: treeSize, root: bytes(root) }, (proof ?? []).map(bytes)),
      ).toBe(!wantErr);
    });

    it.each(vectors('consistency.json'))('$file', ({ size1, size2, root1, root2, proof, wantErr }) => {
      const trees = [
        { size: size1, root: bytes(root1) },
        { size: size2, root: bytes(root2) },
      ];
      expect(isConsistent(...trees, (proof ?? []).map(bytes))).toBe(!wantErr);
    });
  });
