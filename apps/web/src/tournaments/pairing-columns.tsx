import type { VNode } from 'preact';
import type { Pairing } from '#client';
import type { Column } from '../ui/table.js';
import { PlayerLink } from '../ui/words.js';
import { resultParts, scoreText } from './wording.js';

export const PAIRING_COLUMNS: readonly Column<Pairing>[] = [
  { heading: 'Board', class: 'number', cell: ({ board }) => board },
  { heading: 'Begins', class: 'entrant', cell: ({ first }) => <PlayerLink player={first} /> },
  { heading: 'Result', class: 'result', cell: (pairing) => <Result pairing={pairing} /> },
  {
    heading: 'Opponent',
    class: 'entrant',
    cell: ({ second }) => (second ? <PlayerLink player={second} /> : <span class="muted">Bye</span>),
  },
];

/** Two games and a knockout's tie-breaks. */
const MOST_LISTED = 5;

function tallied(games: readonly string[]): string[] {
  return [...new Set(games)].map((result) => `${games.filter((game) => game === result).length} × ${result}`);
}

function Result({ pairing }: { pairing: Pairing }): VNode {
  const [score, remark] = resultParts(pairing);
  const games = pairing.results.map((game) => scoreText(game.score) + (game.forfeit ? ' by forfeit' : ''));
  const listed = games.length > MOST_LISTED ? tallied(games) : games;
  return (
    <>
      {score}
      {remark && <small> {remark}</small>}
      {games.length > 1 && <small class="by-game muted">({listed.join(', ')})</small>}
    </>
  );
}
