import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Pairing, PlayerRef, Tournament } from '#client';
import { Select } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { PlayerLink } from '../ui/words.js';
import { useAllPairings } from './reads.js';
import { pointsText } from './wording.js';

/** Earlier rounds are left out at first, once they are over. */
const ROUNDS_SHOWN = 5;

type Rounds = readonly (readonly Pairing[])[];

function roundName(round: number, rounds: number): string {
  return ['Final', 'Semi-finals', 'Quarter-finals'][rounds - round] ?? `Round ${round}`;
}

/** Once the next round is paired, that says who went through, whatever has become of the result since. */
function winnerAt(rounds: Rounds, round: number, place: number): PlayerRef | null {
  const pairing = rounds[round - 1]?.[place];
  if (!pairing) return null;
  const { first, second, score, finished } = pairing;
  const next = rounds[round]?.[Math.floor(place / 2)];
  if (next) return [next.first.id, next.second?.id].includes(first.id) ? first : second;
  if (!finished || !score) return null;
  return (score[1] ?? 0) > (score[0] ?? 0) ? second : first;
}

export function Bracket({ tournament }: { tournament: Tournament }): VNode {
  const read = useAllPairings(tournament);
  const last = tournament.rounds ?? tournament.round;
  const numbers = Array.from({ length: last }, (_, index) => index + 1);
  const [chosen, setChosen] = useState<number>();
  const from = chosen ?? Math.max(1, Math.min(tournament.round, last - ROUNDS_SHOWN + 1));

  return (
    <Card
      title="Bracket"
      actions={
        last > ROUNDS_SHOWN && (
          <Select
            label="From"
            options={numbers.map((round) => [String(round), roundName(round, last)])}
            value={String(from)}
            onValue={(round) => setChosen(Number(round))}
          />
        )
      }
    >
      <Loaded read={read}>
        {(pairings) => {
          const rounds = numbers.map((round) => pairings.filter((pairing) => pairing.round === round));
          return (
            <div class="scroll bracket" role="group" aria-label="Bracket" tabIndex={0}>
              {numbers.slice(from - 1).map((round) => (
                <div key={round}>
                  <h3>{roundName(round, last)}</h3>
                  <ol aria-label={roundName(round, last)}>
                    {Array.from({ length: 2 ** (last - round) }, (_, place) => (
                      <Match key={place} rounds={rounds} round={round} place={place} />
                    ))}
                  </ol>
                </div>
              ))}
            </div>
          );
        }}
      </Loaded>
    </Card>
  );
}

function Match({ rounds, round, place }: { rounds: Rounds; round: number; place: number }): VNode {
  const pairing = rounds[round - 1]?.[place];
  const players = pairing
    ? [pairing.first, pairing.second]
    : [0, 1].map((side) => winnerAt(rounds, round - 1, 2 * place + side));
  const winner = winnerAt(rounds, round, place);

  return (
    <li>
      <div class="match">
        {players.map((player, seat) => {
          const isThrough = player !== null && player.id === winner?.id;
          const points = pairing?.second ? pairing.score?.[seat] : undefined;
          return (
            <div key={seat} class={isThrough ? 'through' : undefined}>
              {player ? (
                <PlayerLink player={player} />
              ) : (
                <span class="muted">{pairing ? 'Bye' : 'To be decided'}</span>
              )}
              {isThrough && <span class="sr-only">, wins</span>}
              {points !== undefined && (
                <span>{pairing?.forfeit && points === 0 ? 'Forfeit' : pointsText(points)}</span>
              )}
            </div>
          );
        })}
      </div>
    </li>
  );
}
