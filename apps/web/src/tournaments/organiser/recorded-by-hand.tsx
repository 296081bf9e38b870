import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Game } from '#client';
import { Day } from '../../ui/words.js';

interface Props {
  readonly game: Game;
  readonly onSame: () => void;
  readonly onAnother: () => void;
}

/** Only the organiser knows whether such a game is this pairing's or a friendly one. */
export function RecordedByHand({ game, onSame, onAnother }: Props): VNode {
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => link.current?.focus(), []);

  // The second of a double click on a result may land on either button.
  return (
    <>
      <p role="alert">
        These two have{' '}
        <a ref={link} href={`#/admin/games/${game.id}`}>
          a game that was recorded by hand
        </a>
        , on <Day at={game.createdAt} />. If this is the same game, it would count twice in the ranking.
      </p>
      <div class="row even">
        <button onClick={({ detail }) => detail < 2 && onSame()}>The same: void it, and save</button>
        <button onClick={({ detail }) => detail < 2 && onAnother()}>Another game: save</button>
      </div>
    </>
  );
}
