import type { VNode } from 'preact';
import type { Game } from '#client';
import { opponentOf } from '#rules';
import { counted, Name } from '../ui/words.js';
import { ownColor } from './own-color.js';
import { changeText, ratingText, useRatings } from './use-ratings.js';

/** What a game that counts did to the player's rating, and the score between the two once it was played. */
export function OutcomeLine({ game }: { game: Game }): VNode {
  const ratings = useRatings(game);
  const own = ownColor(game);
  const [near, far] = [own ?? game.first, opponentOf(own ?? game.first)];
  const [rating, score] = [ratings?.[near], ratings?.score];
  const change = rating && changeText(rating);
  // Its line is kept, so that Rematch does not move when the figures come.
  if (!change) return <p class="headline-outcome" />;

  return (
    <p class="headline-outcome">
      {own && (
        <span>
          <span class="sr-only">Your rating: </span>
          {ratingText(rating)} <strong class={change.startsWith('+') ? 'gain' : ''}>{change}</strong>{' '}
        </span>
      )}
      {score && (
        <span class="score" title="Rated games between these two, up to this one">
          <span class="sr-only">Score: </span>
          {own ? 'You' : <Name player={game.players[near]} />}{' '}
          <strong>
            {score[near]}–{score[far]}
          </strong>{' '}
          <Name player={game.players[far]} />{' '}
          {score.draws > 0 && <span>({counted(score.draws, 'draw')})</span>}
        </span>
      )}
    </p>
  );
}
