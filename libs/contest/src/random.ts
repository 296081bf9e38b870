/** From 0 up to 1. */
export type Random = () => number;

/** The same seed gives the same numbers on every machine. It is a Weyl sequence, mixed by the last step of MurmurHash3. */
export function seededRandom(seed: string): Random {
  let state = 0;
  for (const character of seed) state = mix(state + Number(character.codePointAt(0)));
  return () => mix((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  return items
    .map((item) => ({ item, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

function mix(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
