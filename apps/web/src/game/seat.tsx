import type { VNode } from 'preact';
import type { Color } from '#client';
import { accountIn } from '../state/guest.js';
import { PlayerLink } from '../ui/words.js';
import { Disc } from './board.js';
import { Clock } from './clock.js';
import type { Known } from './use-game.js';

export function Seat({ known, color }: { known: Known; color: Color }): VNode {
  const { game } = known;
  const isToMove = game.turn === color;
  const isMine =
    accountIn(game, game.players[color]) &&
    !Object.values(game.players).every((player) => accountIn(game, player));
  const notes = [isMine && 'You', isToMove && 'To move', game.result?.winner === color && 'Winner'].filter(
    Boolean,
  );

  return (
    <div class={`seat ${isToMove || game.result?.winner === color ? 'active' : ''}`}>
      <Disc color={color} />
      <div class="seat-name">
        <strong>
          <PlayerLink player={game.players[color]} />
        </strong>
        <small class="muted">{notes.join(' · ')}</small>
      </div>
      <Clock known={known} color={color} />
    </div>
  );
}
