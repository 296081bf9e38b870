import type { VNode } from 'preact';
import type { Pairing, PlayerRef, Tournament, TournamentStanding } from '#client';
import { Card } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import type { Column } from '../ui/table.js';
import { LongTable } from './long-table.js';
import { useAllPairings, useStandings } from './reads.js';
import { PLAYER, SCORE } from './standing-columns.js';
import { nameOf, pointsText } from './wording.js';

/** A pairing as one of its players has it. */
interface Meeting {
  readonly round: number;
  readonly opponent: PlayerRef | null;
  readonly points: string;
}

function meetingsByPlayer(pairings: readonly Pairing[]): Map<string, Meeting[]> {
  const meetings = new Map<string, Meeting[]>();
  for (const { round, first, second, score, forfeit } of pairings) {
    for (const [seat, player] of [first, second].entries()) {
      if (!player) continue;
      const points = score ? pointsText(score[seat] ?? 0) + (forfeit ? 'F' : '') : '…';
      const meeting = { round, opponent: seat === 0 ? second : first, points };
      if (!meetings.get(player.id)?.push(meeting)) meetings.set(player.id, [meeting]);
    }
  }
  return meetings;
}

function columnsOf(
  { format, round: rounds }: Tournament,
  standings: readonly TournamentStanding[],
  pairings: readonly Pairing[],
): Column<TournamentStanding>[] {
  const meetings = meetingsByPlayer(pairings);
  const numbers = new Map(standings.map(({ player }, index) => [player.id, index + 1]));

  const against = ({ player: other }: TournamentStanding, index: number): Column<TournamentStanding> => ({
    heading: String(index + 1),
    class: 'meeting',
    cell: ({ player }) =>
      player.id === other.id ? (
        <span class="muted">×</span>
      ) : (
        meetings.get(player.id)?.find(({ opponent }) => opponent?.id === other.id)?.points
      ),
  });
  const inRound = (_: unknown, index: number): Column<TournamentStanding> => ({
    heading: `Round ${index + 1}`,
    class: 'meeting',
    cell({ player }) {
      const meeting = meetings.get(player.id)?.find(({ round }) => round === index + 1);
      if (!meeting) return <span class="muted">–</span>;
      const { points, opponent } = meeting;
      return (
        <span title={opponent ? nameOf(opponent) : undefined}>
          {points} <small class="muted">{opponent ? `v ${String(numbers.get(opponent.id))}` : 'bye'}</small>
        </span>
      );
    },
  });

  return [
    { heading: 'No.', class: 'number', cell: ({ player }) => numbers.get(player.id) },
    PLAYER,
    ...(format === 'swiss' ? Array.from({ length: rounds }, inRound) : standings.map(against)),
    SCORE,
  ];
}

export function CrossTable({ tournament }: { tournament: Tournament }): VNode {
  const [standings, pairings] = [useStandings(tournament), useAllPairings(tournament)];
  return (
    <Card title="Cross-table">
      <Loaded read={standings}>
        {(rows) => (
          <Loaded read={pairings}>
            {(all) => (
              <div class="stack cross-table">
                <LongTable
                  label="Cross-table"
                  columns={columnsOf(tournament, rows, all)}
                  rows={rows}
                  keyOf={({ player }) => player.id}
                  playersOf={({ player }) => [player]}
                  printsOnePage={rows.length * tournament.round > 5000}
                />
              </div>
            )}
          </Loaded>
        )}
      </Loaded>
      <small class="muted">
        {tournament.format === 'swiss'
          ? 'A cell has the player’s points in that round, and the opponent’s number.'
          : 'A cell has the points of the row’s player against the player with the column’s number.'}{' '}
        F marks a forfeit, and … a pairing with no result.
      </small>
    </Card>
  );
}
