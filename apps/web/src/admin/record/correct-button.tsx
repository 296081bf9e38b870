import type { VNode } from 'preact';
import type { Game } from '#client';
import { opponentOf } from '#rules';
import { BOARDS } from '../../state/chosen-setup.js';
import { dayAt } from '../../state/days.js';
import { tell } from '../../state/notices.js';
import { go } from '../../state/route.js';
import { OWN_ZONE } from '../../state/zone.js';
import { draft, usualSetting } from './draft.js';

/** Opens the Record tab, filled in with this game. */
export function CorrectButton({ game }: { game: Game }): VNode {
  function open(): void {
    go('admin/record');
    if (draft.value.unanswered)
      tell('This game has had no answer. Send it again before you correct another.');
    else fillIn(game);
    scrollTo(0, 0);
  }
  return <button onClick={open}>Correct</button>;
}

function fillIn({ id, columns, rows, connect, first, players, rated, moves, result, createdAt }: Game): void {
  const day = dayAt(Date.parse(createdAt), OWN_ZONE);
  const winner = result?.winner === first ? 'first' : 'second';
  draft.value = {
    board: BOARDS.find(([board]) => board === `${columns}x${rows}x${connect}`)?.[0] ?? 'custom',
    columns: String(columns),
    rows: String(rows),
    connect: String(connect),
    color: first,
    rated: rated ? 'yes' : 'no',
    day,
    first: players[first],
    second: players[opponentOf(first)],
    moves,
    winner: result?.winner ? winner : 'draw',
    correction: { gameId: id, day, setting: usualSetting() },
    unanswered: null,
  };
}
