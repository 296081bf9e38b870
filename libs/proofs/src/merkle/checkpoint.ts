import type { TreeHead } from './merkle.js';
import { type Note, readNote, sign, type Signer } from './signed-note.js';

// The head of a tree as a signed note, as c2sp.org/tlog-checkpoint has it. Its origin is the name of its key.

export interface Checkpoint extends TreeHead {
  readonly note: Note;
}

export function writeCheckpoint({ size, root }: TreeHead, signer: Signer): string {
  return sign(`${signer.verifier.name}\n${size}\n${root.toString('base64')}\n`, signer);
}

/** It checks no signature. */
export function readCheckpoint(saved: string): Checkpoint | undefined {
  const note = readNote(saved);
  const parts = note && /^.+\n(0|[1-9]\d{0,14})\n([A-Za-z\d+/]{43}=)\n/.exec(note.text);
  return parts
    ? { size: Number(parts[1]), root: Buffer.from(parts[2] as string, 'base64'), note }
    : undefined;
}
