import type { VNode } from 'preact';
import type { Game } from '#client';
import { spanText } from '#contract';
import { isMe } from '../state/accounts.js';
import { useRead } from '../state/use-read.js';
import { Name } from '../ui/words.js';

/** On a game's page: its tournament, and whose first disc is due. */
export function GameNote({ game, tournamentId }: { game: Game; tournamentId: string }): VNode {
  const tournament = useRead(['tournament', tournamentId], (client) => client.tournament(tournamentId)).value;
  const due = game.turn && game.moves.length < 2 ? game.players[game.turn] : null;
  const time = tournament ? `within ${spanText(tournament.showUpSeconds * 1000)}` : 'in time';

  return (
    <>
      {due && (
        <p class="note">
          {isMe(due) ? (
            'Your first disc is due.'
          ) : (
            <>
              A first disc is due from <Name player={due} />.
            </>
          )}{' '}
          A player who drops none {time} forfeits the game.
        </p>
      )}
      <p>
        A game of{' '}
        <a href={`#/tournaments/${tournamentId}`}>
          <bdi>{tournament?.name ?? 'a tournament'}</bdi>
        </a>
        .
      </p>
    </>
  );
}
