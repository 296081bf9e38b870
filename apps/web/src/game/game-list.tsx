import type { VNode } from 'preact';
import type { Game } from '#client';
import { opponentOf } from '#rules';
import { isMe } from '../state/accounts.js';
import { counted, Name, termsText } from '../ui/words.js';
import { Disc, Thumbnail } from './board.js';

export function GameList({ games, base = 'games' }: { games: readonly Game[]; base?: string }): VNode {
  return (
    <ul class="game-list">
      {games.map((game) => (
        <li key={game.id}>
          <a href={`#/${base}/${game.id}`}>
            <Thumbnail grid={game.board} />
            <div>
              {[game.first, opponentOf(game.first)].map((color) => (
                <div key={color} class={game.result?.winner === color ? 'contender winner' : 'contender'}>
                  <Disc color={color} />
                  <Name player={game.players[color] ?? game.invited} />
                </div>
              ))}
              <small class="muted">{termsText(game)}</small>
              <small class="muted">
                <Standing game={game} />{' '}
                <time dateTime={game.createdAt}>{dateText(new Date(game.createdAt))}</time>
              </small>
            </div>
          </a>
        </li>
      ))}
    </ul>
  );
}

function dateText(date: Date): string {
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(undefined, { day: 'numeric', month: 'short', year });
}

function Standing({
  game: { status, turn, players, invited, moves, result, voided, correctedBy, unlisted },
}: {
  game: Game;
}): VNode {
  if (isMe(turn && players[turn])) return <span class="badge accent">Your move</span>;
  if (status === 'waiting' && isMe(invited)) return <span class="badge accent">You are invited</span>;
  if (voided) return <span class="badge bad">{correctedBy ? 'Corrected' : 'Voided'}</span>;

  const outcome = result?.winner ? `Won by ${result.winner}` : 'Drawn';
  const words = {
    waiting: unlisted ? 'Unlisted' : 'Waiting',
    playing: counted(moves.length, 'move'),
    finished: outcome,
    cancelled: 'Cancelled',
  };
  return <span class="badge">{words[status]}</span>;
}
