import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Game } from '#client';
import { Day, Name } from '../../ui/words.js';

interface Props {
  readonly games: readonly Game[];
  readonly onSame: (game: Game) => void;
  readonly onAnother: () => void;
}

/** Only the organiser knows whether such a game is this pairing's or a friendly one. */
export function RecordedByHand({ games, onSame, onAnother }: Props): VNode {
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => list.current?.querySelector('a')?.focus(), [games]);

  // The second of a double click on a result may land on any button.
  return (
    <>
      <p role="alert">
        These two have {games.length > 1 ? 'games that were' : 'a game that was'} recorded by hand. If{' '}
        {games.length > 1 ? 'one of them' : 'it'} is this game, it would count twice in the ranking.
      </p>
      <ul ref={list} class="entries">
        {games.map((game) => (
          <li key={game.id} class="card-head">
            <a href={`#/admin/games/${game.id}`}>
              <Outcome game={game} />, <Day at={game.createdAt} />
            </a>
            <button onClick={({ detail }) => detail < 2 && onSame(game)}>The same: void it, and save</button>
          </li>
        ))}
      </ul>
      <button onClick={({ detail }) => detail < 2 && onAnother()}>Another game: save</button>
    </>
  );
}

function Outcome({ game: { result, players } }: { game: Game }): VNode {
  return result?.winner ? (
    <>
      <Name player={players[result.winner]} /> won
    </>
  ) : (
    <>Draw</>
  );
}
