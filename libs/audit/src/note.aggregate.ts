import type { Aggregate, Place } from '#event-store';

/** It names the event that had the note. */
export interface NoteErased {
  readonly type: 'NoteErased';
  readonly data: Place;
}

class NoteNotFound extends Error {
  readonly code = 'not-found';
  override readonly message = 'No event at that position has a note. The audit gives each note’s position.';
}

export function eraseNote(erased: Place | undefined, noted: Place | undefined): NoteErased[] {
  if (erased) return [];
  if (!noted) throw new NoteNotFound();
  return [{ type: 'NoteErased', data: { stream: noted.stream, version: noted.version } }];
}

/** Records who erased a note. Its id is the position of the note's event. */
export const NOTE: Aggregate<Place, NoteErased> = {
  category: 'note',
  schemas: { NoteErased: {} },
  evolve: (_, { data }) => data,
  decideAgain: (erased, { data }, { by }) => (by.kind === 'admin' ? eraseNote(erased, data) : []),
};
