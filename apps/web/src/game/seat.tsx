import type { VNode } from 'preact';
import type { Color } from '#client';
import { PlayerLink } from '../ui/words.js';
import { Disc } from './board.js';
import { Clock } from './clock.js';
import { ownColor } from './own-color.js';
import type { Known } from './use-game.js';
import { usePresence } from './use-presence.js';
import { changeText, ratingText, useRatings } from './use-ratings.js';

export function Seat({ known, color }: { known: Known; color: Color }): VNode {
  const { game } = known;
  const [own, opponent, rating] = [ownColor(game), usePresence(game), useRatings(game)?.[color]];
  const isToMove = game.turn === color;
  const isWinner = game.result?.winner === color && !game.voided;
  const presence = opponent?.color === color && (opponent.state === 'gone' ? 'Gone' : 'Here');
  // A player's own change is in the headline.
  const change = own !== color && rating && changeText(rating);
  const notes = [own === color && 'You', presence, isToMove && 'To move', isWinner && 'Winner', change];

  return (
    <div class={`seat ${isToMove || isWinner ? 'active' : ''}`}>
      <Disc color={color} />
      <div class="seat-name">
        <div class="seat-player">
          <strong>
            <PlayerLink player={game.players[color]} />
          </strong>{' '}
          {rating && (
            <small class="seat-rating muted" title={rating.provisional ? 'Rating, provisional' : 'Rating'}>
              <span class="sr-only">{rating.provisional ? 'Provisional rating ' : 'Rating '}</span>
              {ratingText(rating)}
            </small>
          )}
        </div>
        <small class="seat-notes muted" data-presence={presence || undefined}>
          {notes.filter(Boolean).join(' · ')}
        </small>
      </div>
      <Clock known={known} color={color} />
    </div>
  );
}
