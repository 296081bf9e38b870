import type { VNode } from 'preact';
import { endingOf, type Story } from '../tournaments/game-story.js';
import { isolateNames } from '../ui/words.js';
import { withPresence, wordsOf } from './headline-words.js';
import { OutcomeLine } from './outcome-line.js';
import { ownColor } from './own-color.js';
import type { Known } from './use-game.js';
import { usePresence } from './use-presence.js';

export function Headline({ known: { game, event }, story }: { known: Known; story?: Story }): VNode {
  const words = withPresence(wordsOf(game, ownColor(game), event), game, usePresence(game));
  // Until its story is read, a tournament's game has only its own words.
  const ending = story && endingOf(game, story);
  const title = ending?.title ?? words.title;
  const reason = ending?.message ?? words.reason;

  return (
    <div class={`headline ${game.result && !game.voided ? 'result' : ''}`}>
      <div role="status">
        <p class="headline-title">{isolateNames(title, game)}</p>
        <p class="headline-reason">{reason && isolateNames(reason, game)}</p>
        {/* The move, which others see on the board. */}
        {game.status !== 'cancelled' && <p class="sr-only">{isolateNames(game.message, game)}</p>}
      </div>
      {game.result && game.rated && !game.voided && <OutcomeLine game={game} />}
    </div>
  );
}
