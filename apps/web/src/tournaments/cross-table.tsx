import type { VNode } from 'preact';
import type { Pairing, PlayerRef, Tournament, TournamentStanding } from '#client';
import { nameText } from '#contract';
import { Card } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import type { Column } from '../ui/table.js';
import { LeaverNote } from './leaver-note.js';
import { LongTable } from './long-table.js';
import { outcomeOf, scoreFrom } from './outcome.js';
import { useAllPairings, useStandings } from './reads.js';
import { PLAYER, SCORE } from './standing-columns.js';
import { pointsText } from './wording.js';

/** A pairing as one of its players has it. */
interface Meeting {
  readonly round: number;
  readonly opponent: PlayerRef | null;
  readonly seat: 0 | 1;
  readonly pairing: Pairing;
}

const VERBS = {
  won: 'Beat',
  lost: 'Lost to',
  drew: 'Drew',
  'won-by-forfeit': 'Beat',
  'lost-by-forfeit': 'Lost to',
  'both-absent': 'Missed',
};

function meetingsByPlayer(pairings: readonly Pairing[]): Map<string, Meeting[]> {
  const meetings = new Map<string, Meeting[]>();
  for (const pairing of pairings) {
    const { round, first, second } = pairing;
    for (const seat of [0, 1] as const) {
      const [player, opponent] = seat === 0 ? [first, second] : [second, first];
      if (!player) continue;
      const meeting = { round, opponent, seat, pairing };
      if (!meetings.get(player.id)?.push(meeting)) meetings.set(player.id, [meeting]);
    }
  }
  return meetings;
}

function pointsOf({ seat, pairing: { score, forfeit, finished } }: Meeting): string {
  if (!score) return '…';
  return pointsText(scoreFrom(seat, score)[0]) + (forfeit ? 'F' : '') + (finished ? '' : '…');
}

/** In words, since two numbers side by side read as a score. */
function meetingText({ seat, pairing }: Meeting, opponent: string): [text: string, remark?: string] {
  const { second, score, forfeit, finished } = pairing;
  if (!score) return finished ? [`Met ${opponent}`, 'voided'] : [`Plays ${opponent}`];
  const [own, other] = scoreFrom(seat, score);
  const points = `${pointsText(own)} ${own > 1 ? 'points' : 'point'}`.replace(/^0 point/, 'no points');
  if (!second) return ['Bye', points];
  if (!finished) return [`Plays ${opponent}`, `${points} so far`];

  const remarks = [forfeit && 'forfeit', own + other > 1 && points].filter(Boolean);
  return [`${VERBS[outcomeOf(seat, { score, forfeit })]} ${opponent}`, remarks.join(', ')];
}

function columnsOf(
  { format, round: rounds }: Tournament,
  standings: readonly TournamentStanding[],
  pairings: readonly Pairing[],
): Column<TournamentStanding>[] {
  const meetings = meetingsByPlayer(pairings);
  const mark = format === 'swiss' ? '#' : '';
  const numbers = new Map(standings.map(({ player }, index) => [player.id, `${mark}${index + 1}`]));

  const against = ({ player: other }: TournamentStanding, index: number): Column<TournamentStanding> => ({
    heading: String(index + 1),
    class: 'meeting',
    cell({ player }) {
      if (player.id === other.id) return <span class="muted">×</span>;
      const meeting = meetings.get(player.id)?.find(({ opponent }) => opponent?.id === other.id);
      return meeting && pointsOf(meeting);
    },
  });
  const inRound = (_: unknown, index: number): Column<TournamentStanding> => ({
    heading: `Round ${index + 1}`,
    class: 'meeting',
    cell({ player }) {
      const meeting = meetings.get(player.id)?.find(({ round }) => round === index + 1);
      if (!meeting) return <span class="muted">–</span>;
      const { opponent } = meeting;
      const [text, remark] = meetingText(meeting, numbers.get(opponent?.id ?? '') ?? '');
      return (
        <span title={opponent ? nameText(opponent) : undefined}>
          {text} {remark && <small class="muted">{remark}</small>}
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
          ? '“Beat #3” means that the row’s player beat the player numbered #3 in this table. “Missed” means that both stayed away, and – that the player was not paired.'
          : 'A cell has the points of the row’s player against the player with the column’s number. F marks a forfeit, and … a pairing that is not finished.'}
      </small>
      <LeaverNote tournament={tournament} standings={standings.value} />
    </Card>
  );
}
