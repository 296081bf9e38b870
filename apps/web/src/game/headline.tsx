import type { VNode } from 'preact';
import { useInvitations } from '../play/invitations.js';
import { accountIn } from '../state/guest.js';
import { endingOf, type Story } from '../tournaments/game-story.js';
import { isolateNames } from '../ui/words.js';
import { withPresence, wordsOf } from './headline-words.js';
import { OutcomeLine } from './outcome-line.js';
import { ownColor } from './own-color.js';
import type { Known } from './use-game.js';
import { usePresence } from './use-presence.js';

export function Headline({ known: { game, event }, story }: { known: Known; story?: Story }): VNode {
  const own = ownColor(game);
  const player = own && event?.type === 'RematchOffered' ? accountIn(game, game.players[own]) : undefined;
  const { received, sent = [] } = useInvitations(player);
  // A rematch is declined or withdrawn in its own game, so no event of this one tells of that.
  const isOfferOver = player && ![...received, ...sent].some(({ rematchOf }) => rematchOf === game.id);
  const words = withPresence(wordsOf(game, own, isOfferOver ? null : event), game, usePresence(game));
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
