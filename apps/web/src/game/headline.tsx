import type { VNode } from 'preact';
import { endingOf, type Story } from '../tournaments/game-story.js';
import { isolateNames } from '../ui/words.js';
import type { Known } from './use-game.js';

export function Headline({ known: { game, event }, story }: { known: Known; story?: Story }): VNode {
  return (
    <p class={game.result ? 'message result' : 'message'} role="status">
      {isolateNames(endingOf(game, story)?.message ?? game.message, game)}{' '}
      {(event?.type === 'DrawDeclined' || event?.type === 'RematchOffered') && (
        <strong>{isolateNames(event.message, game)}</strong>
      )}
    </p>
  );
}
