import type { VNode } from 'preact';
import type { Game, Tournament } from '#client';
import { ownDiscsOf } from '../game/own-discs.js';
import type { Known } from '../game/use-game.js';
import { accountIn } from '../state/guest.js';
import { useRead } from '../state/use-read.js';
import { Name } from '../ui/words.js';
import { Timer, useTimeLeft } from './countdown.js';
import type { Story } from './game-story.js';
import { NextUp, OwnResult } from './own-pairing.js';

/** Above a tournament's game: the player's last result, whose first disc is due, and what comes after. */
export function GameNote({ known, story }: { known: Known; story: Story }): VNode {
  return (
    <section class="note game-note" aria-label="Tournament">
      {known.game.finishedAt ? (
        <After game={known.game} story={story} />
      ) : (
        <During known={known} story={story} />
      )}
    </section>
  );
}

function During({ known, story }: { known: Known; story: Story }): VNode {
  const { tournament, pairings, pairing, isOwn } = story;
  const last = pairing?.score ? pairing : pairings.findLast(({ round }) => round < (pairing?.round ?? 0));
  return (
    <>
      {isOwn && last && (
        <p>
          <OwnResult {...story} pairing={last} />
        </p>
      )}
      {ownDiscsOf(known.game) < 2 && <FirstDisc known={known} tournament={tournament} />}
    </>
  );
}

function After({ game, story }: { game: Game; story: Story }): VNode | null {
  const { tournament, pairing, pairings, isOwn, isWithdrawn, rank } = story;
  if (!isOwn) return null;
  // A tournament hears of a game's end a moment after its players do.
  const isDue = pairing && !pairing.finished && pairing.games[pairing.results.length] === game.id;
  if (
    isDue &&
    game.result &&
    !game.voided &&
    pairing.games.at(-1) === game.id &&
    tournament.status === 'running'
  )
    return <p>The result is being counted.</p>;
  const later = pairings.filter(({ round, finished }) => finished && pairing && round > pairing.round).at(-1);

  return (
    <>
      {[pairing, later].map(
        (each) =>
          each?.score && (
            <p key={each.id}>
              <OwnResult {...story} pairing={each} />
            </p>
          ),
      )}
      {tournament.status === 'running' && <p>{isWithdrawn ? 'You are withdrawn.' : <NextUp {...story} />}</p>}
      {tournament.status === 'finished' && (
        <p>The tournament is over.{rank && ` Your place is ${rank} of ${tournament.entries}.`}</p>
      )}
    </>
  );
}

function FirstDisc({ known, tournament }: { known: Known; tournament: Tournament }): VNode | null {
  const { game } = known;
  const since = useTurnStart(known);
  const left = useTimeLeft(Date.parse(since ?? game.createdAt) + 1000 * secondsToShowUp(game, tournament));
  const due = game.turn && game.players[game.turn];
  if (!due || !since) return null;

  if (accountIn(game, due))
    return left > 0 ? (
      <p>
        Drop a disc within <Timer left={left} />, or you forfeit.
      </p>
    ) : (
      <p>Your first disc is overdue.</p>
    );
  return left > 0 ? (
    <p>
      <Name player={due} /> has <Timer left={left} /> to drop a disc, or forfeits.
    </p>
  ) : (
    <p>
      A first disc is overdue from <Name player={due} />.
    </p>
  );
}

/** Under the first edition of the rules, the clock runs meanwhile. */
function secondsToShowUp({ clock }: Game, { showUpSeconds, rulesEdition }: Tournament): number {
  return rulesEdition === 1 && clock ? Math.min(showUpSeconds, clock.initialSeconds) : showUpSeconds;
}

/** When the turn of a player who has yet to move began. */
function useTurnStart({ game, event }: Known): string | undefined {
  const told = event?.type === 'DiscDropped' ? event.at : undefined;
  const read = useRead(
    ['first-disc', game.id],
    async (client) =>
      (await client.events(game.id)).items.filter(({ type }) => type === 'DiscDropped')[game.openingDiscs]
        ?.at,
    { enabled: ownDiscsOf(game) === 1 && !told, isFinal: true },
  );
  return ownDiscsOf(game) === 0 ? game.createdAt : (told ?? read.value);
}
