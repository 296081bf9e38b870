import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PlayerFairPlay } from '#client';
import { spanText } from '#contract';
import { bindQuery, hrefOf } from '../../state/route.js';
import { useRead } from '../../state/use-read.js';
import { Select } from '../../ui/fields.js';
import { Card } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { counted, percentText, PlayerLink, When } from '../../ui/words.js';
import { admin, mayActAs } from '../admin.js';
import { PlayerById } from '../player-by-id.js';

const PENDING_MS = 1000;
const COUNTS = ['10', '25', '50'].map((count) => [count, `The latest ${count}`] as const);
const OUTCOMES = { win: 'Won', draw: 'Drawn', loss: 'Lost' };

const COLUMNS: Column<PlayerFairPlay['games'][number]>[] = [
  {
    heading: 'Game',
    cell: ({ gameId, outcome }) => <a href={`#/admin/games/${gameId}`}>{OUTCOMES[outcome]}</a>,
  },
  {
    heading: 'Against',
    cell: ({ opponent, voided }) => (
      <>
        <PlayerLink player={opponent} /> {voided && <span class="badge bad">Voided</span>}
      </>
    ),
    class: 'name',
  },
  { heading: 'Finished', cell: ({ finishedAt }) => <When at={finishedAt} />, class: 'wide' },
  { heading: 'Kept', cell: ({ kept, criticalMoves }) => `${kept} of ${criticalMoves}`, class: 'number' },
  { heading: 'Median', cell: ({ medianThinkingMs }) => spanText(medianThinkingMs), class: 'number' },
];

export function MovesReport({ id }: { id: string }): VNode {
  const count = bindQuery('games', '10');
  const [isPending, setPending] = useState(false);
  const read = useRead(
    ['admin', 'moves', id, count.value],
    (client) => admin(client).playerFairPlay(id, { games: Number(count.value) }),
    { everyMs: isPending ? PENDING_MS : undefined },
  );
  const pending = read.error === undefined ? (read.value?.pending ?? 0) : 0;
  useEffect(() => setPending(pending > 0), [pending]);
  const isAwaited = read.error === undefined && (read.value === undefined || read.isChanging);

  return (
    <Card
      title="Moves against the solver"
      actions={
        mayActAs('organiser') && (
          <a class="button" href={hrefOf('admin/fair-play/void', { player: id })}>
            Void games…
          </a>
        )
      }
    >
      <p>
        The moves of <PlayerById id={id} />, on the classic board and against people.
      </p>
      <p class="muted">
        This is evidence, and not proof. A move is critical if another would have thrown away a win or a draw.
        An obvious block is one too, a weak opponent leaves wins that are easy to keep, and openings can be
        learnt.
      </p>
      <div class="row filters">
        <Select<string> label="Games" options={COUNTS} {...count} />
      </div>
      <div class="loaded" role="status">
        {isAwaited && <p class="note">The solver is judging the games. This can take 20 seconds.</p>}
        {!isAwaited && pending > 0 && (
          <p class="note">Still judging {counted(pending, 'game')}. The figures are incomplete until then.</p>
        )}
      </div>
      <Loaded read={read}>{(report) => <Figures report={report} />}</Loaded>
    </Card>
  );
}

function Figures({ report }: { report: PlayerFairPlay }): VNode {
  const { games, pending, kept, criticalMoves, keptRate, thinkingMs } = report;
  if (games.length + pending === 0) return <Empty title="They have no such game" />;
  return (
    <>
      <dl class="facts">
        <dt>Critical moves</dt>
        <dd>
          {keptRate === null
            ? 'None'
            : `${kept} of ${criticalMoves} kept the outcome (${percentText(keptRate)})`}
        </dd>
        {thinkingMs && (
          <>
            <dt>Time a move</dt>
            <dd>
              Median {spanText(thinkingMs.median)}. Half took from {spanText(thinkingMs.lowerQuartile)} to{' '}
              {spanText(thinkingMs.upperQuartile)}, with the network
            </dd>
          </>
        )}
      </dl>
      {games.length > 0 && (
        <Table label="Judged games" columns={COLUMNS} rows={games} keyOf={({ gameId }) => gameId} />
      )}
    </>
  );
}
