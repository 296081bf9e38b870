import type { VNode } from 'preact';
import type { Game } from '#client';
import { opponentOf } from '#rules';
import { accountOf } from '../state/accounts.js';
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
                <time dateTime={game.createdAt}>
                  {new Date(game.createdAt).toLocaleDateString(undefined, { day: 'numeric', month: 'short' })}
                </time>
              </small>
            </div>
          </a>
        </li>
      ))}
    </ul>
  );
}

function Standing({
  game: { status, turn, players, invited, moves, result, voided },
}: {
  game: Game;
}): VNode {
  if (accountOf(turn && players[turn])) return <span class="badge accent">Your move</span>;
  if (status === 'waiting' && accountOf(invited)) return <span class="badge accent">You are invited</span>;
  if (voided) return <span class="badge bad">Voided</span>;

  const outcome = result?.winner ? `Won by ${result.winner}` : 'Drawn';
  const words = {
    waiting: 'Waiting',
    playing: counted(moves.length, 'move'),
    finished: outcome,
    cancelled: 'Cancelled',
  };
  return <span class="badge">{words[status]}</span>;
}
