import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Tournament } from '#client';
import { Select } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { PlayerLink } from '../ui/words.js';
import { heightOf, layOut, type Match, treeOf } from './bracket-tree.js';
import { useAllPairings } from './reads.js';
import { pointsText } from './wording.js';

/** Earlier rounds are left out at first, once they are over. */
const ROUNDS_SHOWN = 5;

function roundName(round: number, rounds: number): string {
  return ['Final', 'Semi-finals', 'Quarter-finals'][rounds - round] ?? `Round ${round}`;
}

export function roundsOf({ rounds, round }: Tournament): number {
  return rounds ?? round;
}

export function Bracket({ tournament }: { tournament: Tournament }): VNode {
  const read = useAllPairings(tournament);
  const last = roundsOf(tournament);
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
        {(pairings) => <Branch tournament={tournament} root={treeOf(pairings, last)} from={from} />}
      </Loaded>
      <small class="muted">
        {from === 1 &&
          tournament.entries < 2 ** last &&
          'Whoever first appears in the second column had a bye. '}
        {keyOf(tournament)}
      </small>
    </Card>
  );
}

export function keyOf({ venue, status }: Tournament): string {
  return `F marks a player who forfeited.${venue === 'board' && status === 'running' ? ' A pairing that is being played has its board’s number.' : ''}`;
}

/** A match of the bracket, and all that lead to it from that round on. */
export function Branch({
  tournament,
  root,
  from,
}: {
  tournament: Tournament;
  root: Match;
  from: number;
}): VNode {
  const placed = layOut(root, from);
  const rounds = Array.from({ length: root.round - from + 1 }, (_, index) => from + index);
  const hasBoards = tournament.venue === 'board' && tournament.status === 'running';

  return (
    <div
      class="scroll bracket"
      role="group"
      aria-label="Bracket"
      tabIndex={0}
      style={{ '--rows': heightOf(root, from) }}
    >
      {rounds.map((round) => (
        <div key={round}>
          <h3>{roundName(round, roundsOf(tournament))}</h3>
          <ol aria-label={roundName(round, roundsOf(tournament))}>
            {placed
              .filter(({ match }) => match.round === round)
              .map(({ match, row, rows, line, isFed }) => (
                <li
                  key={match.board}
                  class={isFed ? 'fed' : undefined}
                  data-line={line}
                  style={{ gridRow: `${row} / span ${rows}` }}
                >
                  <Entrants match={match} hasBoard={hasBoards && match.pairing?.finished === false} />
                </li>
              ))}
          </ol>
        </div>
      ))}
    </div>
  );
}

function Entrants({ match, hasBoard }: { match: Match; hasBoard: boolean }): VNode {
  const { pairing, entrants, winner, board } = match;
  const isEmpty = entrants.every((entrant) => entrant === 'nobody');
  const words = { nobody: isEmpty ? 'Nobody' : 'Bye', undecided: 'Undecided' };

  return (
    <div class="match" data-board={hasBoard ? board : undefined}>
      {entrants.map((entrant, seat) => {
        const isPlayer = typeof entrant === 'object';
        const isThrough = isPlayer && typeof winner === 'object' && entrant.id === winner.id;
        const points = pairing?.second ? pairing.score?.[seat] : undefined;
        return (
          <div key={seat} class={isThrough ? 'through' : undefined}>
            <span class={isPlayer ? 'entrant' : 'entrant muted'}>
              {isPlayer ? <PlayerLink player={entrant} /> : words[entrant]}
            </span>
            {isThrough && <span class="sr-only">, wins</span>}
            {points !== undefined && (
              <span>{pairing?.forfeit && points === 0 ? 'F' : pointsText(points)}</span>
            )}
          </div>
        );
      })}
    </div>
  );
}
