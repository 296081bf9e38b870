interface Place {
  readonly version: number;
  readonly at: string;
}

export function requireNext(previous: Place | undefined, { version, at }: Place): void {
  const expected = (previous?.version ?? 0) + 1;
  if (version !== expected) throw new Error(`It has version ${version}, where ${expected} is due.`);
  if (previous && at < previous.at) throw new Error('It is earlier than the event before it.');
}
