import type { Pairing } from '#client';
import type { Column } from '../ui/table.js';
import { PlayerLink } from '../ui/words.js';
import { resultText } from './wording.js';

/** For a whole round, whose pairings have consecutive ids. */
export function pairingColumns(round: readonly Pairing[]): Column<Pairing>[] {
  return [
    { heading: 'Board', class: 'number', cell: ({ id }) => id - (round[0]?.id ?? 1) + 1 },
    { heading: 'Begins', class: 'entrant', cell: ({ first }) => <PlayerLink player={first} /> },
    { heading: 'Result', class: 'result', cell: resultText },
    {
      heading: 'Opponent',
      class: 'entrant',
      cell: ({ second }) => (second ? <PlayerLink player={second} /> : <span class="muted">Bye</span>),
    },
  ];
}
