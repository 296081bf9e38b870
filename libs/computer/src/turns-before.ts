export interface Asker {
  readonly address: string;
  readonly id?: string;
}

/**
 * How many of `line`, which is in order of arrival, go before this one of them if nobody comes or goes. It can be one
 * out for each address or caller with several places, since it does not know whose turn was last.
 */
export function turnsBefore(line: readonly Asker[], asker: Asker): number {
  const atAddress = line.filter(({ address }) => address === asker.address);
  const ofCaller = atAddress.filter(({ id }) => id === asker.id).indexOf(asker);
  return inRotation(line, 'address', asker, inRotation(atAddress, 'id', asker, ofCaller));
}

/** Each other party gets a turn for each of the asker's party's `own`, and one more if it came first. */
function inRotation(line: readonly Asker[], party: keyof Asker, asker: Asker, own: number): number {
  const sizes = new Map<string | undefined, number>();
  for (const other of line) sizes.set(other[party], (sizes.get(other[party]) ?? 0) + 1);

  const place = [...sizes.keys()].indexOf(asker[party]);
  return [...sizes.values()].reduce(
    (sum, size, index) => sum + Math.min(size, index < place ? own + 1 : own),
    0,
  );
}
