import type { VNode } from 'preact';
import type { Tournament } from '#client';
import { PlayerLink } from '../ui/words.js';
import { useStandings } from './reads.js';
import { DECIDERS } from './standing-columns.js';
import { pointsText } from './wording.js';

const PLACES = ['1st', '2nd', '3rd'];

/** Any number may share a rank. */
const MAX_NAMES = 4;

export function Podium({ tournament }: { tournament: Tournament }): VNode {
  const standings = useStandings(tournament).value ?? [];
  const hasNoWinner = standings.length > 0 && !standings.some(({ rank }) => rank === 1);
  return (
    <ol class="podium" aria-label="Podium">
      {hasNoWinner && (
        <li data-place={1}>
          <span class="place">{PLACES[0]}</span>
          <strong>Nobody won the final</strong>
        </li>
      )}
      {PLACES.map((place, index) => {
        const holders = standings.filter(({ rank }) => rank === index + 1);
        const decidedBy = holders.at(-1)?.decidedBy;
        return (
          holders[0] && (
            <li key={place} data-place={index + 1}>
              <span class="place">{place}</span>
              {holders.slice(0, MAX_NAMES).map(({ player }) => (
                <strong key={player.id}>
                  <PlayerLink player={player} />
                </strong>
              ))}
              {holders.length > MAX_NAMES && <small>and {holders.length - MAX_NAMES} more</small>}
              {tournament.format !== 'knockout' && <small>Score {pointsText(holders[0].score)}</small>}
              {decidedBy && <small>Ahead on {DECIDERS[decidedBy].name}</small>}
            </li>
          )
        );
      })}
    </ol>
  );
}
