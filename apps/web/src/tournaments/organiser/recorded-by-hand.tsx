import type { VNode } from 'preact';
import type { Pairing, Tournament } from '#client';
import { addDays, dayAt } from '../../state/days.js';
import { useRead } from '../../state/use-read.js';
import { OWN_ZONE } from '../../state/zone.js';
import { Day } from '../../ui/words.js';

interface Props {
  readonly tournament: Tournament;
  readonly pairing: Pairing;
}

/** Only the organiser knows whether such a game is this pairing's or a friendly one, so they are told and not refused. */
export function RecordedByHand({ tournament, pairing: { first, second } }: Props): VNode | null {
  const { venue, countResults, createdAt } = tournament;
  // A game's date may have been given in another zone.
  const from = addDays(dayAt(Date.parse(createdAt), OWN_ZONE), -1);
  const filter = { player: first.id, opponent: second?.id, voided: false, from, tz: OWN_ZONE, limit: 100 };
  const { value } = useRead(['recorded-by-hand', filter], (client) => client.games(filter), {
    enabled: venue === 'board' && countResults && second !== null,
  });
  const game = value?.items.find(({ recorded, tournamentId }) => recorded && !tournamentId);
  if (!game) return null;

  return (
    <p class="note" role="status">
      These two have <a href={`#/admin/games/${game.id}`}>a game that was recorded by hand</a>, on{' '}
      <Day at={game.createdAt} />. If it is one of this pairing, void it, or it counts twice in the ranking.
    </p>
  );
}
